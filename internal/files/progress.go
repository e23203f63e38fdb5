package files

import "os"

// totalSize adds up the files at and under the paths.
func totalSize(paths []string) (total int64) {
	for _, path := range paths {
		info, err := os.Stat(path)
		if err == nil && info.Mode().IsRegular() {
			total += info.Size()
			continue
		}
		for _, info := range regularFiles(path) {
			total += info.Size()
		}
	}
	return total
}

// withProgress reports, as each file is yielded, the bytes that came before it.
func (f *Finder) withProgress(yield func(*File) bool, total int64) func(*File) bool {
	f.bytesRead = 0
	before := int64(0)
	return func(file *File) bool {
		f.Progress(before, total)
		before = f.bytesRead
		return yield(file)
	}
}

// A countedFile counts the bytes that are read from it. They show how far the walk through an archive has come.
type countedFile struct {
	file  *os.File
	count *int64
}

func (c countedFile) Read(into []byte) (int, error) {
	n, err := c.file.Read(into)
	*c.count += int64(n)
	return n, err
}

func (c countedFile) ReadAt(into []byte, offset int64) (int, error) {
	n, err := c.file.ReadAt(into, offset)
	*c.count += int64(n)
	return n, err
}
