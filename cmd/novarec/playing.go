package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/play/player"
)

// playing holds --build, --builds and --rule, which every command that plays takes.
type playing struct {
	// options are for internal packages.
	options player.Options
	// build, rules and builds are the flags as they were given, for the Options of the public packages.
	build         string
	rules, builds []string
}

func playingFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "build", Usage: "play as the build, commit or package `NAME`; --version lists them"},
		&cli.StringSliceFlag{Name: "rule", Usage: "change a rule, as `NAME=VALUE`; novarec rules lists them"},
		buildsFlag(),
	}
}

// buildsVariable holds the default of --builds, as a list like PATH.
const buildsVariable = "NOVAREC_BUILDS"

func buildsFlag() cli.Flag {
	return &pathsFlag{cli.GenericFlag{
		Name: "builds", Usage: "also know the builds in `PATH`, a build file or a folder of them",
		Value: &paths{}, DefaultText: "$" + buildsVariable, TakesFile: true,
	}}
}

// A pathsFlag may be repeated. The library's own list would split a path at its commas.
type pathsFlag struct{ cli.GenericFlag }

func (*pathsFlag) IsSliceFlag() bool { return true }

type paths []string

func (p *paths) String() string { return strings.Join(*p, " ") }

func (p *paths) Set(path string) error {
	*p = append(*p, path)
	return nil
}

// buildPaths is nil for a command that has no --builds. An empty path stands for none, and so turns the default off.
func buildPaths(c *cli.Context) []string {
	given, takesFlag := c.Generic("builds").(*paths)
	if !takesFlag {
		return nil
	}
	list := *given
	if len(list) == 0 {
		list = filepath.SplitList(os.Getenv(buildsVariable))
	}
	return slices.DeleteFunc(list, func(path string) bool { return path == "" })
}

func keepGoingFlag() cli.Flag {
	return switchFlag("keep-going", "play on past a missed hash, and mark what follows as unverified")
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

func (f *flagValues) playing() (p playing) {
	p.build, p.rules, p.builds = f.String("build"), f.StringSlice("rule"), buildPaths(f.Context)
	options, err := player.ParseOptions(p.build, p.rules, p.builds...)
	if err != nil && len(p.builds) > 0 && !f.IsSet("builds") {
		err = fmt.Errorf("with the builds of %s: %w", buildsVariable, err)
	}
	f.fail(err)
	options.KeepGoing, options.Strict = f.Bool("keep-going"), f.Bool("strict")
	p.options = options
	return p
}

// playingOf is what to play a file by, with the meter showing its name.
func (s *session) playingOf(name string) player.Options {
	options := s.playing.options
	options.Progress = s.meter.Track(name)
	return options
}
