package sim

import "github.com/novarec/novarec/internal/game/rules"

// HasWrittenVariant reports whether these rules replace some plain function.
func HasWrittenVariant(set *rules.Set) bool { return writtenVariants(set) != nil }
