package wire

import (
	"errors"
	"fmt"

	"github.com/novarec/novarec/pkg/nova"
)

// Damaged reports wrong bytes at an offset.
func Damaged(code nova.Code, offset int, format string, args ...any) *nova.Error {
	return &nova.Error{Code: code, Message: fmt.Sprintf(format, args...), Offset: &offset}
}

// CutShort reports that the file ends inside something that starts at offset.
func CutShort(code nova.Code, offset int, format string, args ...any) *nova.Error {
	err := Damaged(code, offset, format, args...)
	err.CutShort = true
	return err
}

// TooLarge reports a file above the game's size limit.
func TooLarge() *nova.Error {
	return &nova.Error{
		Code: nova.FileTooLarge, Message: "the file is larger than 64 MiB, the most that the game writes",
	}
}

// AtTick adds the tick to err, which may be nil.
func AtTick(tick nova.Tick, err *nova.Error) *nova.Error {
	if err != nil {
		err.Tick = new(tick)
	}
	return err
}

// Nested restates the error of a part that is embedded at offset base as an
// error of the outer file.
func Nested(code nova.Code, base int, what string, err error) *nova.Error {
	inner := Located(err)
	if inner.Offset != nil {
		base += *inner.Offset
	}
	outer := Damaged(code, base, "%s: %s", what, inner.Message)
	if inner.Code != code {
		outer.Message += fmt.Sprintf(" (%s)", inner.Code)
	}
	outer.Block = inner.Block
	return outer
}

// Located returns the located error inside err, or nil if there is none.
func Located(err error) *nova.Error {
	located, _ := errors.AsType[*nova.Error](err)
	return located
}

// Plain converts to the error interface without turning nil into a non-nil error.
func Plain(err *nova.Error) error {
	if err == nil {
		return nil
	}
	return err
}
