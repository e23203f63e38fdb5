// Package profile reads the determinism profile: the JSON file in which the
// game's headless runner reports the state hashes of its fixed scenario on one platform.
package profile

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/novarec/novarec/internal/format/textfile"
	"github.com/novarec/novarec/pkg/nova"
)

// Format names a profile where the game's other files have their magic.
const Format = "PROFILE"

// A Profile is one run of a scenario. If it has Damage, it has nothing else.
type Profile struct {
	Scenario string
	Platform Platform
	// Ticks is how long the run was meant to be, and Interval the ticks between its checkpoints.
	Ticks, Interval nova.Tick
	Seed            nova.Seed
	Defines         []string
	FingerprintHash nova.Hash
	ReplayDigest    Digest
	// Checkpoints ascend by tick. They stop early if the runner's own playback failed.
	Checkpoints []Checkpoint
	// SnapshotDigest is that of the final state, and empty if the run did not get there.
	SnapshotDigest Digest

	Damage *nova.Error
}

// A Platform is where the runner ran.
type Platform struct {
	ID           string `json:"id"`
	OS           string `json:"os"`
	Architecture string `json:"architecture"`
	Runtime      string `json:"runtimeVersion"`
	Build        string `json:"build"`
}

// A Checkpoint is a state hash with no commands in flight.
type Checkpoint struct {
	Tick nova.Tick
	Hash nova.Hash
}

// A Digest is a SHA-256 in lower-case hex.
type Digest string

// DigestOf returns the digest of a file.
func DigestOf(data []byte) Digest { return Digest(fmt.Sprintf("%x", sha256.Sum256(data))) }

// stored is the file's layout. Keys that it lacks are left alone, so that a later runner's file still reads.
type stored struct {
	Scenario    string    `json:"scenarioId"`
	Platform    Platform  `json:"platform"`
	Ticks       nova.Tick `json:"ticks"`
	Interval    nova.Tick `json:"checkpointIntervalTicks"`
	Seed        string    `json:"seed"`
	Defines     []string  `json:"determinismDefines"`
	Fingerprint string    `json:"fingerprintHash64"`
	Replay      string    `json:"replaySha256"`
	Checkpoints []struct {
		Tick nova.Tick `json:"tick"`
		Hash string    `json:"stateHash64"`
	} `json:"checkpoints"`
	FinalSnapshot *struct {
		Digest *string `json:"sha256"`
	} `json:"finalSnapshot"`
}

// ownWords occur in no other file of the runner's, and one is near the start whatever the order of the keys.
var ownWords = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*\{(?s:.*)(\.platformProfile"|"(checkpointIntervalTicks|stateHash64)"\s*:)`)
})

// Detect reports whether a file that begins with head is a profile, if perhaps a bad one.
func Detect(head []byte) bool { return ownWords().Match(textfile.Head(head)) }

// Read always returns a profile, which has Damage if the file is bad. The error is that of r.
func Read(r io.Reader) (*Profile, error) {
	text, err := io.ReadAll(io.LimitReader(textfile.Reader(r), nova.MaxFileSize+1))
	if len(text) > nova.MaxFileSize {
		return &Profile{Damage: &nova.Error{Code: nova.FileTooLarge, Message: "a profile may have at most 64 MiB"}}, err
	}
	var file stored
	if syntax := json.Unmarshal(text, &file); syntax != nil {
		return &Profile{Damage: explainJSON(text, syntax)}, err
	}
	p, invalid := file.check()
	if invalid != nil {
		p = &Profile{Damage: &nova.Error{Code: nova.ProfileMalformed, Message: invalid.Error()}}
	}
	return p, err
}

func explainJSON(text []byte, err error) *nova.Error {
	problem := &nova.Error{Code: nova.ProfileMalformed, Message: err.Error()}
	var offset int64
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
		problem.CutShort = strings.Contains(syntax.Error(), "unexpected end")
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = mismatch.Offset
		problem.Message = fmt.Sprintf("%s cannot be a JSON %s", mismatch.Field, mismatch.Value)
	}
	problem.Message = fmt.Sprintf("line %d: %s", 1+bytes.Count(text[:offset], []byte("\n")), problem.Message)
	return problem
}

func (file *stored) check() (*Profile, error) {
	switch {
	case file.Interval == 0:
		return nil, errors.New("checkpointIntervalTicks is missing or 0")
	case file.Ticks == 0:
		return nil, errors.New("ticks is missing or 0")
	case file.Checkpoints == nil:
		return nil, errors.New("checkpoints is missing")
	case file.FinalSnapshot == nil:
		return nil, errors.New("finalSnapshot is missing")
	}
	p := &Profile{
		Scenario: file.Scenario, Platform: file.Platform, Defines: file.Defines,
		Ticks: file.Ticks, Interval: file.Interval,
	}
	var values valueReader
	p.Seed = nova.Seed(values.hash("seed", file.Seed))
	p.FingerprintHash = values.hash("fingerprintHash64", file.Fingerprint)
	p.ReplayDigest = values.digest("replaySha256", file.Replay)
	if digest := file.FinalSnapshot.Digest; digest != nil {
		p.SnapshotDigest = values.digest("finalSnapshot.sha256", *digest)
	}
	previous := nova.Tick(0)
	for i, checkpoint := range file.Checkpoints {
		if checkpoint.Tick <= previous || checkpoint.Tick > p.Ticks {
			return nil, fmt.Errorf("checkpoints[%d].tick is %d, and must be above %d and at most %d",
				i, checkpoint.Tick, previous, p.Ticks)
		}
		previous = checkpoint.Tick
		hash := values.hash(fmt.Sprintf("checkpoints[%d].stateHash64", i), checkpoint.Hash)
		p.Checkpoints = append(p.Checkpoints, Checkpoint{checkpoint.Tick, hash})
	}
	return p, values.err
}

// A valueReader parses strings, and keeps the first error.
type valueReader struct{ err error }

func (v *valueReader) refuse(key, text, want string) {
	if v.err == nil {
		v.err = fmt.Errorf("%s is %.70q, and not %s", key, text, want)
	}
}

func (v *valueReader) hash(key, text string) nova.Hash {
	digits := strings.TrimPrefix(strings.ToLower(text), "0x")
	hash, err := strconv.ParseUint(digits, 16, 64)
	if err != nil || len(digits) != 16 {
		v.refuse(key, text, "0x and 16 hex digits")
	}
	return nova.Hash(hash)
}

func (v *valueReader) digest(key, text string) Digest {
	digits := strings.ToLower(text)
	if sum, err := hex.DecodeString(digits); err != nil || len(sum) != sha256.Size {
		v.refuse(key, text, "64 hex digits")
	}
	return Digest(digits)
}

// LastTick is the tick that the run is known to have reached.
func (p *Profile) LastTick() nova.Tick {
	switch {
	case p.SnapshotDigest != "":
		return p.Ticks
	case len(p.Checkpoints) > 0:
		return p.Checkpoints[len(p.Checkpoints)-1].Tick
	}
	return 0
}
