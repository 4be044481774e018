// Package temporary keeps a list of the command's temporary files, so that they can be
// removed even if it must end at once.
package temporary

import (
	"os"
	"sync"
)

var paths sync.Map

// Track adds a file or folder to the list, and returns the function that removes it.
func Track(path string) (remove func()) {
	paths.Store(path, nil)
	return func() {
		_ = os.RemoveAll(path) // Nothing more can be done about one that stays.
		paths.Delete(path)
	}
}

// RemoveAll removes all that are still on the list.
func RemoveAll() {
	for path := range paths.Range {
		_ = os.RemoveAll(path.(string))
	}
}
