//go:build js

// Command wasm is the solver in the page's Web Worker. Its messages are JSON.
package main

import (
	"context"
	"encoding/json"
	"syscall/js"

	"github.com/max2048/max2048/cmd/internal/page"
)

type request struct {
	ID int
	page.Question
}

// A response is the last for its request, unless it is partial.
type response struct {
	ID      int           `json:"id"`
	Reply   any           `json:"reply"`
	Partial bool          `json:"partial"`
	Problem *page.Problem `json:"problem,omitempty"`
}

func main() {
	searches := map[string]context.CancelFunc{} // the newest on each topic
	js.Global().Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		var r request
		switch err := json.Unmarshal([]byte(args[0].Get("data").String()), &r); {
		case err != nil:
			post(response{ID: r.ID, Problem: page.ProblemOf(err)})
		case r.Topic == "stop": // the search on the topic that Text names
			if cancel, ok := searches[r.Text]; ok {
				cancel()
			}
		case r.IsSearch():
			ctx, cancel := context.WithCancel(context.Background())
			searches[r.Topic] = cancel
			go serve(ctx, r)
		default:
			serve(context.Background(), r)
		}
		return nil
	}))
	post(response{}) // ready
	select {}
}

func serve(ctx context.Context, r request) {
	reply, err := page.Reply(ctx, r.Question, func(soFar any) { post(response{ID: r.ID, Reply: soFar, Partial: true}) })
	if err != nil {
		post(response{ID: r.ID, Problem: page.ProblemOf(err)})
	} else {
		post(response{ID: r.ID, Reply: reply})
	}
}

func post(r response) {
	text, _ := json.Marshal(r) // of numbers, strings, boards and lines, which cannot fail
	js.Global().Call("postMessage", string(text))
}
