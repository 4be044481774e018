package stream

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
)

const queryExample = `write one object on each line, such as {"board": [[2, 2], [0, 4]]}`

// A field is a name and its value. The value is a part of the line, and no copy.
type field struct {
	name  string
	value []byte
}

// maxFields is more than a question can have, and keeps the work on a bad line small.
const maxFields = 64

// splitFields returns the fields of an object, as far as they can be read.
func splitFields(line []byte) (fields []field, err error) {
	decoder := json.NewDecoder(bytes.NewReader(line))
	if first, _ := decoder.Token(); first != json.Delim('{') {
		return nil, errors.New("the line is no JSON object; " + queryExample)
	}
	var repeated error
	for decoder.More() {
		f, err := nextField(decoder, line)
		if err != nil {
			return fields, notJSON(err)
		}
		if slices.ContainsFunc(fields, func(other field) bool { return other.name == f.name }) {
			repeated = fmt.Errorf("%.40q is there twice", f.name)
		} else if len(fields) < maxFields || f.name == "id" {
			fields = append(fields, f)
		}
	}
	if _, err := decoder.Token(); err != nil {
		return fields, notJSON(err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return fields, errors.New("the line goes on after its object; " + queryExample)
	}
	return fields, repeated
}

func nextField(decoder *json.Decoder, line []byte) (field, error) {
	key, err := decoder.Token()
	if err != nil {
		return field{}, err
	}
	name, _ := key.(string) // The decoder allows no other key.
	afterName := decoder.InputOffset()
	if err := decoder.Decode(new(passedOver)); err != nil {
		return field{}, err
	}
	return field{name, bytes.TrimLeft(line[afterName:decoder.InputOffset()], ": \t\r")}, nil
}

// passedOver takes any JSON value, and keeps nothing.
type passedOver struct{}

func (*passedOver) UnmarshalJSON([]byte) error { return nil }

func notJSON(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the line ends inside its object; " + queryExample)
	}
	return fmt.Errorf("the line is not JSON: %w; %s", err, queryExample)
}
