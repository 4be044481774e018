package solver

import (
	"context"
	"errors"
	"syscall/js"
	"testing"
	"time"

	"github.com/max2048/max2048/internal/family"
)

// JavaScript's events arrive only while every goroutine sleeps.
func TestJavaScriptCanCancelSearches(t *testing.T) {
	for _, searches := range []int{1, 3} {
		ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
		event := js.FuncOf(func(js.Value, []js.Value) any { cancel(); return nil })
		js.Global().Call("setTimeout", event, 200)
		errs := make(chan error)
		for range searches {
			go func() {
				_, err := Search(ctx, family.Random[0].Take(20, 1, 1)[0], 28, Options{})
				errs <- err
			}()
		}
		for range searches {
			if err := <-errs; !errors.Is(err, context.Canceled) {
				t.Errorf("of %d searches: %v", searches, err)
			}
		}
	}
}
