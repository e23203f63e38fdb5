package files

import (
	"fmt"
	"os"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/snappy"

	"github.com/novarec/novarec/pkg/nova"
)

// A Store lets a command drop a file from memory and read it again later. A file
// on disk is read from there. What came from a pipe or an archive cannot be
// reached again cheaply, and goes into one temporary file. The zero Store is ready for use.
type Store struct {
	spool *os.File
	size  int64
}

// A Handle stands for a file, and holds none of its content.
type Handle struct {
	Name string

	flaw *nova.Error
	size int
	hash uint64
	// spool is nil for a file on disk.
	spool          *os.File
	offset, length int64
}

// Keep returns a handle on a file that has no Err, Trace or Profile. It is not safe for concurrent use.
func (s *Store) Keep(file *File) (*Handle, error) {
	handle := &Handle{Name: file.Name, flaw: file.Flaw, size: len(file.Data), hash: xxhash.Sum64(file.Data)}
	if file.onDisk {
		return handle, nil
	}
	if s.spool == nil {
		spool, err := os.CreateTemp("", "novarec-")
		if err != nil {
			return nil, fmt.Errorf("%s: cannot set it aside: %w", file.Name, err)
		}
		// Unix keeps a removed file while it is open, so no signal can leave it behind. Windows waits for Close.
		_ = os.Remove(spool.Name())
		s.spool = spool
	}
	written, err := s.spool.WriteAt(snappy.Encode(nil, file.Data), s.size)
	if err != nil {
		return nil, fmt.Errorf("%s: cannot set it aside: %w", file.Name, err)
	}
	handle.spool, handle.offset, handle.length = s.spool, s.size, int64(written)
	s.size += handle.length
	return handle, nil
}

// Close ends the use of the store's handles.
func (s *Store) Close() {
	if s.spool != nil {
		_ = s.spool.Close()
		_ = os.Remove(s.spool.Name())
	}
}

// Read returns the file as it was kept, even if it has grown since. It is safe for concurrent use.
func (h *Handle) Read() (*File, error) {
	data, err := h.content()
	if err != nil {
		return nil, err
	}
	if len(data) < h.size || xxhash.Sum64(data[:h.size]) != h.hash {
		return nil, fmt.Errorf("%s: the file changed while novarec was working on it", h.Name)
	}
	return &File{Name: h.Name, Data: data[:h.size], Flaw: h.flaw, onDisk: h.spool == nil}, nil
}

func (h *Handle) content() ([]byte, error) {
	if h.spool == nil {
		file, err := new(Finder).One(h.Name)
		if err != nil {
			return nil, err
		}
		return file.Data, nil
	}
	packed := make([]byte, h.length)
	if _, err := h.spool.ReadAt(packed, h.offset); err != nil {
		return nil, unreadable(h.Name, err).Err
	}
	return snappy.Decode(nil, packed)
}
