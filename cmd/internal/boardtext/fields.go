package boardtext

import (
	"encoding/csv"
	"slices"
	"strings"
)

// delimiters are what may part the fields of a sheet, in the order in which they are tried.
const delimiters = ";\t,"

// splitFields splits a row at the first delimiter that leaves at most one cell in each field.
func splitFields(text string) (fields []string, delimiter rune) {
	for _, delimiter := range delimiters {
		if count := strings.Count(text, string(delimiter)); count == 0 || count > 1<<14 { // No spreadsheet has more columns.
			continue
		}
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = delimiter, true, delimiter != '\t'
		fields, err := reader.Read()
		for i := range fields {
			fields[i] = strings.TrimFunc(fields[i], isSpace)
		}
		if err == nil && !hasWord(fields) {
			return fields, delimiter
		}
	}
	return nil, 0
}

// sameFields reports whether two rows can be of one sheet, which has one delimiter and one width.
func sameFields(a, b item) bool {
	return a.fields != nil && a.delimiter == b.delimiter && len(a.fields) == len(b.fields)
}

// used returns the number of fields up to the last one that holds anything.
func (it item) used() int {
	for i, field := range slices.Backward(it.fields) {
		if field != "" {
			return i + 1
		}
	}
	return 0
}

// settleFields makes the fields of a board's rows their cells, if the rows are a sheet.
// If not, their separators can only pad them. first is the row of N, or the first row.
func settleFields(first item, rows []item) error {
	_, hasN := first.lone()
	isSheet := !hasN || first.used() <= 1
	for _, r := range rows {
		isSheet = isSheet && sameFields(rows[0], r) && r.used() <= len(rows)
	}
	for i, r := range rows {
		gapsMove := r.fields != nil && first.fields != nil &&
			!slices.EqualFunc(r.fields[:r.used()], first.fields[:first.used()], func(a, b string) bool { return (a == "") == (b == "") })
		hasGap := gapsMove && (!hasN || sameFields(first, r) && r.used()-len(r.cells) >= first.used())
		isLeftOfN := hasN && r.delimiter == first.delimiter && r.fields != nil && r.used() < first.used()+len(rows)-1
		if isSheet {
			rows[i].cells = r.fields
		} else if hasGap || isLeftOfN || len(r.cells) != len(rows) {
			return errorAt(r.line, "a field is empty, but the rows from line %d are no sheet of %d×%[2]d; give each the same number of fields, or write 0 for an empty cell", first.line, len(rows))
		}
	}
	return nil
}
