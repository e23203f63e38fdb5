// Novarec reads, verifies, replays, compares and triages the recordings of the
// lockstep game Project Nova. Run it with --help for its subcommands.
package main

import "os"

func main() { os.Exit(run(os.Args)) }
