// Command tidings-plugin-bert fine-tunes BERT as a classifier of financial
// text, or scores with a checkpoint that is already fine-tuned.
package main

import (
	"os"

	"tidings/plugins/internal/hub"
	"tidings/plugins/sdk"
)

func main() {
	sdk.Serve(newPlugin(hub.FromEnvironment(os.Stderr)))
}
