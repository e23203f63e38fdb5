package main

import (
	"os"
	"strconv"

	"golang.org/x/term"
)

// columnsOf returns the width to which a stream's text is fitted, or 0 for none.
// The variable COLUMNS overrides the terminal, and also holds for a pipe.
func columnsOf(stream *os.File) int {
	if columns, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && columns > 0 {
		return columns
	}
	columns, _, err := term.GetSize(int(stream.Fd()))
	if err != nil {
		return 0
	}
	return columns
}
