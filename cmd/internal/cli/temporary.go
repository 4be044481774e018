package cli

import (
	"os"
	"sync"
)

// temporaries lists the paths of temporary files, so that they can be removed even if the
// command must end at once.
var temporaries sync.Map

// TrackTemporary notes a temporary file or folder, and returns the function that removes it.
func TrackTemporary(path string) (remove func()) {
	temporaries.Store(path, nil)
	return func() {
		_ = os.RemoveAll(path) // Nothing more can be done about one that stays.
		temporaries.Delete(path)
	}
}

// RemoveTemporaries removes every tracked file and folder that is still there.
func RemoveTemporaries() {
	for path := range temporaries.Range {
		_ = os.RemoveAll(path.(string))
	}
}
