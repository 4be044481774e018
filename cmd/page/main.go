// Command page builds the browser page, and serves it on loopback or writes it to a
// folder. docs/page.md is its manual.
package main

import (
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"time"
)

func main() {
	out := flag.String("out", "", "write the page into this `folder` instead of serving it")
	flag.Parse()
	if err := run(*out); err != nil {
		fmt.Fprintln(os.Stderr, "page:", err)
		os.Exit(2)
	}
}

func run(out string) error {
	switch {
	case flag.NArg() > 0:
		return fmt.Errorf("%q is no flag; give a folder with -out", flag.Arg(0))
	case flag.NFlag() > 0 && out == "":
		return errors.New("-out needs a folder")
	}
	files, err := build()
	if err != nil {
		return err
	}
	if out != "" {
		return files.write(out)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:2048") // the same each time, so that links last
	if err != nil {
		if listener, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
			return err
		}
	}
	fmt.Printf("http://%s/\n", listener.Addr())
	return (&http.Server{Handler: files, ReadHeaderTimeout: time.Minute}).Serve(listener)
}
