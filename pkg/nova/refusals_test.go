package nova_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/format/profile"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/rewind"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/snapshot"
	"github.com/novarec/novarec/pkg/verify"
)

func gzipped(data []byte, times int) []byte {
	for range times {
		var packed bytes.Buffer
		writer := gzip.NewWriter(&packed)
		_, _ = writer.Write(data) // a buffer's writes cannot fail
		_ = writer.Close()
		data = packed.Bytes()
	}
	return data
}

func unpackingProblem(data []byte) error {
	finder := files.Finder{Stdin: bytes.NewReader(data)}
	file, err := finder.One(files.Stdin)
	if err != nil {
		return err
	}
	return file.Recording().Damage
}

// refusals has an example of each code that does not come from the content of a recording.
func refusals(t *testing.T) map[nova.Code]error {
	data := open().snapshot.Bytes()
	single, _ := recording.Parse(data)
	_, unrecovered := verify.Recover(cut(data, 1))
	_, notRewound := rewind.Diagnostic(t.Context(), single, player.Options{})
	trace, _ := hashtrace.Read(strings.NewReader("tick\tstate\n1\tnot a hash\n"))
	emptyProfile, _ := profile.Read(strings.NewReader("{}"))
	newer := snapshot.New([]snapshot.Block{{ID: 108, Content: []byte{1}}})
	return map[nova.Code]error{
		nova.UnknownBlock:       newer.Unknown(),
		nova.ArchiveDamaged:     unpackingProblem(patch(gzipped(data, 1), -8, 1, 2, 3, 4)),
		nova.ArchiveTooLarge:    unpackingProblem(gzipped(data, 9)),
		nova.ArchiveUnsupported: unpackingProblem([]byte("7z\xbc\xaf\x27\x1c")),
		nova.TraceMalformed:     trace.Damage,
		nova.ProfileMalformed:   emptyProfile.Damage,
		nova.NotRecoverable:     unrecovered,
		nova.NotRewindable:      notRewound,
		nova.UnknownOption:      verify.Check(single, verify.Options{Build: "none"}).Problem,
	}
}

func TestEachRefusalHasItsCode(t *testing.T) {
	for code, err := range refusals(t) {
		if problem, _ := errors.AsType[*nova.Error](err); problem == nil || problem.Code != code {
			t.Errorf("got %#v, want %s", err, code)
		}
	}
}

func TestEveryCodeHasAnExample(t *testing.T) {
	// Only a whole command gives these, and its own tests have them.
	covered := []nova.Code{nova.Unreadable, nova.NothingToReduce}
	for code := range refusals(t) {
		covered = append(covered, code)
	}
	for _, c := range damageTable() {
		covered = append(covered, c.code)
	}
	for _, code := range declaredCodes(t) {
		if !slices.Contains(covered, code) {
			t.Errorf("the tables of damage and refusals have no example of %s", code)
		}
	}
}
