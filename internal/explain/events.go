package explain

import (
	"github.com/novarec/novarec/internal/events"
	"github.com/novarec/novarec/internal/words"
)

// Short forms of the sentences of package events.
var (
	Event        = events.Sentence
	Refusal      = events.Refusal
	CheckValues  = events.CheckValues
	EntityNumber = words.Entity
)
