package main

import (
	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/play/player"
)

// playing holds --build and --rule, which every command that plays takes.
type playing struct {
	// options are for internal packages.
	options player.Options
	// build and rules say the same in words, for the Options of the public packages.
	build string
	rules []string
}

func playingFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "build", Usage: "play as the build, commit or package `NAME`; --version lists them"},
		&cli.StringSliceFlag{Name: "rule", Usage: "change a rule, as `NAME=VALUE`; novarec rules lists them"},
	}
}

// playingChoices are the values that the shell completes.
func playingChoices() map[string][]string {
	choices := map[string][]string{"build": builds.Names(builds.All)}
	for _, build := range builds.All {
		if build.Package != "" {
			choices["build"] = append(choices["build"], build.Package)
		}
	}
	for _, parameter := range rules.Parameters() {
		choices["rule"] = append(choices["rule"], parameter.Name+"=")
	}
	return choices
}

func readPlaying(c *cli.Context) (p playing, err error) {
	p.build, p.rules = c.String("build"), c.StringSlice("rule")
	p.options, err = player.ParseOptions(p.build, p.rules)
	return p, err
}
