package pairing

// HoldsDesync reports whether the file is a relay recording with a desync entry.
func (f *File) HoldsDesync() bool { return f.desync != nil }
