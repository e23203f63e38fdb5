package main

import (
	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/output/report"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/verify"
)

func recoverCommand(s *session) *cli.Command {
	return s.command(subcommand{run: s.recover, inputs: 1, plays: true, Command: cli.Command{
		Name: "recover", ArgsUsage: "FILE -o OUT",
		Usage: "seal the sound part of a cut or damaged recording as a new file",
		Description: `Keeps everything before the damage, and says what it dropped and what it had to supply.
A relay recording that lost its ending is sealed as incomplete.
The exit status is 0 if it wrote the file, and 1 if nothing could be saved.

Examples:
   novarec recover match.novarec.partial -o match.novarec
   novarec recover cut.novaplay -o whole.novaplay --force`,
		Flags: []cli.Flag{outputFlag(), forceFlag()},
	}})
}

func (s *session) recover(paths []string) error {
	output := s.requiredOutput(s.outputs.File)
	file, err := s.input(paths[0])
	if err != nil {
		return err
	}
	options := verify.Options{
		Build: s.playing.build, Builds: s.playing.builds, Rules: s.playing.rules, Progress: s.meter.Track(file.Name),
	}
	salvage, err := report.Recover(file, options)
	if problem := wire.Located(err); problem != nil {
		s.out.NotRecovered(file.Name, problem)
		s.noteProblem(problem)
		return nil
	}
	if err != nil {
		return err
	}
	if err := output.WriteBytes(salvage.Data); err != nil {
		return err
	}
	s.out.Recover(file.Name, output.Path, salvage)
	format, advice := recording.Detect(salvage.Data), "Recover keeps the format, whatever the name."
	if format == recording.Relay {
		advice += " To make a replay of it, use novarec convert."
	}
	s.notes.Misnamed(output.Path, format, advice)
	return nil
}
