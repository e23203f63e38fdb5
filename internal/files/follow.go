package files

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/novarec/novarec/pkg/nova"
)

const pollInterval = 100 * time.Millisecond

// Follow gives update the whole of a plain file each time it has grown, until
// update says that it is done or nothing has come for the idle time, if that is
// not 0. It keeps the file open, so the relay's renaming it does no harm.
func Follow(path string, idle time.Duration, update func(data []byte) (done bool)) error {
	file, err := os.Open(path)
	if err != nil {
		return unreadable(path, err).Err
	}
	defer file.Close()
	var data bytes.Buffer
	limited := io.LimitReader(file, nova.MaxFileSize+1)
	for lastGrowth := time.Now(); ; time.Sleep(pollInterval) {
		added, err := data.ReadFrom(limited)
		if err != nil {
			return unreadable(path, err).Err
		}
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() && info.Size() < int64(data.Len()) {
			return fmt.Errorf("%s: the file shrank while it was being followed", path)
		}
		if added > 0 {
			if update(data.Bytes()) {
				return nil
			}
			lastGrowth = time.Now()
		} else if idle > 0 && time.Since(lastGrowth) >= idle {
			return nil
		}
	}
}
