package bench

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/max2048/max2048/cmd/internal/bench/timer"
	"github.com/max2048/max2048/solver"
)

const (
	modulePath  = "github.com/max2048/max2048"
	timerFolder = "cmd/internal/bench/timer"
)

// A version is one side of a comparison: its name in messages, and its timer's program.
type version struct{ name, program string }

// buildVersions builds a timer from a revision, and one from the working tree. It writes
// only into the scratch folder.
func buildVersions(ctx context.Context, revision, scratch string) (base, work version, err error) {
	found, err := output(ctx, ".", "go", "list", "-m", "-f", "{{.Dir}}", modulePath)
	if err != nil {
		return base, work, fmt.Errorf("-base must be run in a clone of the project: %w", err)
	}
	checkout := strings.TrimSpace(string(found))
	found, err = output(ctx, checkout, "git", "rev-parse", "--verify", "--short", "--end-of-options", revision+"^{commit}")
	if err != nil {
		return base, work, fmt.Errorf("-base: git finds no commit %q: %w", revision, err)
	}
	commit := strings.TrimSpace(string(found))

	base = version{commit, filepath.Join(scratch, "base.exe")}
	work = version{"the working tree", filepath.Join(scratch, "work.exe")}
	baseTree := filepath.Join(scratch, "tree")
	if err := export(ctx, checkout, commit, baseTree); err != nil {
		return base, work, err
	}
	if err := base.build(ctx, baseTree); err != nil {
		return base, work, fmt.Errorf("%w\n-base takes any revision from 720a655 on", err)
	}
	return base, work, work.build(ctx, checkout)
}

// export writes a commit's files into a folder, with the working tree's timer among them.
func export(ctx context.Context, checkout, commit, folder string) error {
	archive, err := output(ctx, checkout, "git", "archive", "--format=zip", "-0", commit)
	if err != nil {
		return err
	}
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return err
	}
	if err := os.CopyFS(folder, files); err != nil {
		return err
	}
	if err := os.RemoveAll(filepath.Join(folder, timerFolder)); err != nil {
		return err
	}
	return os.CopyFS(filepath.Join(folder, timerFolder), os.DirFS(filepath.Join(checkout, timerFolder)))
}

// build leaves paths and commits out of the program, so that equal sources give equal programs.
func (v version) build(ctx context.Context, tree string) error {
	_, err := output(ctx, tree, "go", "build", "-trimpath", "-buildvcs=false", "-o", v.program, "./"+timerFolder+"/serve")
	if err != nil {
		return fmt.Errorf("%s does not build: %w", v.name, err)
	}
	return nil
}

// output runs a command in a folder. Its error holds what the command complained of.
func output(ctx context.Context, folder, name string, args ...string) ([]byte, error) {
	var complaint strings.Builder
	command := exec.CommandContext(ctx, name, args...)
	command.Dir, command.Stderr = folder, &complaint
	command.Env = append(command.Environ(), "GOWORK=off") // A workspace would build one tree for both sides.
	out, err := command.Output()
	if err != nil && complaint.Len() > 0 {
		return nil, fmt.Errorf("%s: %s", name, strings.TrimSpace(complaint.String()))
	}
	return out, err
}

// A process is a running timer.
type process struct {
	version
	kernels []solver.Kernel
	command *exec.Cmd
	input   io.Closer
	encoder *gob.Encoder
	decoder *gob.Decoder
}

func (v version) start(ctx context.Context, job timer.Job) (*process, error) {
	command := exec.CommandContext(ctx, v.program)
	command.Stderr = os.Stderr
	input, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	replies, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	p := &process{version: v, command: command, input: input, encoder: gob.NewEncoder(input), decoder: gob.NewDecoder(replies)}
	if err := p.exchange(job, &p.kernels); err != nil {
		p.stop()
		return nil, err
	}
	return p, nil
}

func (p *process) exchange(message, reply any) error {
	err := p.encoder.Encode(message)
	if err == nil {
		err = p.decoder.Decode(reply)
	}
	if err != nil {
		return fmt.Errorf("the solver of %s has stopped: %w", p.name, err)
	}
	return nil
}

func (p *process) solve(k solver.Kernel, row int, c chunk) (reply timer.Reply, err error) {
	err = p.exchange(timer.Request{Kernel: k, Row: row, From: c.from, To: c.to, Passes: c.passes}, &reply)
	return reply, err
}

// stop ignores how the process ends, as an exchange has reported any failure.
func (p *process) stop() {
	_ = p.input.Close()
	_ = p.command.Wait()
}
