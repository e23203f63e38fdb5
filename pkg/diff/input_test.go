package diff_test

import (
	"archive/tar"
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/pkg/diff"
	"github.com/novarec/novarec/pkg/recording"
)

func TestAnInputNamesTheLinksThatItSkips(t *testing.T) {
	var packed bytes.Buffer
	data, archive := samples.Tiny()[recording.Relay], tar.NewWriter(&packed)
	headerErr := archive.WriteHeader(&tar.Header{Name: "match", Size: int64(len(data))})
	_, dataErr := archive.Write(data)
	linkErr := archive.WriteHeader(&tar.Header{Name: "latest", Typeflag: tar.TypeSymlink, Linkname: "match"})
	if err := errors.Join(headerErr, dataErr, linkErr, archive.Close()); err != nil {
		t.Fatal(err)
	}
	in, err := diff.Read(&packed)
	if err != nil || in.Name != "-/match" || !slices.Equal(in.Links, []string{"-/latest"}) {
		t.Errorf("got %+v: %v", in, err)
	}
}
