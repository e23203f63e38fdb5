package viewer

// WithBudget returns options under which a small match is already sampled.
func WithBudget(bytes int) Options { return Options{budget: bytes} }
