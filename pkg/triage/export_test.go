package triage

// NewReport serves the tests that run an analysis with options of their own.
var NewReport = newReport
