// Command serve is the process that `bench -base` builds from each version of the solver.
package main

import (
	"log"
	"os"

	"github.com/max2048/max2048/cmd/internal/bench/timer"
)

func main() {
	if err := timer.Serve(os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}
