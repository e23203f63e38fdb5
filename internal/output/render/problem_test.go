package render

import (
	"strings"
	"testing"

	"github.com/novarec/novarec/pkg/nova"
)

func TestAForeignOrNewerFileIsNotCalledDamaged(t *testing.T) {
	for _, c := range []struct {
		problem   nova.Error
		isDamaged bool
	}{
		{nova.Error{Code: nova.SnapshotMalformed}, true},
		{nova.Error{Code: nova.SnapshotMalformed, MayBeNewer: true}, false},
		{nova.Error{Code: nova.BadMagic}, false},
		{nova.Error{Code: nova.UnsupportedFormatVersion}, false},
	} {
		c.problem.Offset = new(8)
		if text := damageText(&c.problem); strings.HasPrefix(text, "damaged") != c.isDamaged {
			t.Errorf("%+v reads %q", c.problem, text)
		}
	}
}
