package player

import "github.com/novarec/novarec/pkg/nova"

// NamedOptions is [ParseOptions] for a library call, which reports a wrong name as a problem.
func NamedOptions(build string, changes []string) (Options, *nova.Error) {
	options, err := ParseOptions(build, changes)
	if err != nil {
		return options, failure(nova.UnknownOption, "%v", err)
	}
	return options, nil
}
