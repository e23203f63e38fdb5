package files

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/charmap"

	"github.com/novarec/novarec/pkg/nova"
)

// entryOf names an entry of an archive. An archive may hold one name twice, so
// the second becomes "NAME (2)". ok is false if the entry is not to be looked at.
func (s *search) entryOf(archive source, name string, size int64) (in source, ok bool) {
	name = archive.name + "/" + strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "./")
	for given := name; s.names[name] > 0; {
		s.names[given]++
		name = fmt.Sprintf("%s (%d)", given, s.names[given])
	}
	s.names[name] = 1
	in = source{name: name, size: size, depth: archive.depth + 1, named: filepath.Clean(name) == s.only}
	leadsToWanted := within(name, s.only) || within(s.only, filepath.Clean(name))
	if strings.HasSuffix(name, "/") || !leadsToWanted {
		return in, false
	}
	if isMacMetadata(name) {
		s.Unrelated++
		return in, false
	}
	return in, true
}

func (s *search) skipLink(in source) {
	if in.named {
		s.emit(unreadable(in.name, errors.New("the entry is a link: name the one that it leads to")))
	} else {
		s.Links = append(s.Links, in.name)
	}
}

// withinLimits refuses the archive if it is past a limit.
func (s *search) withinLimits(in source) bool {
	switch {
	case s.entriesLeft < 0:
		s.refuse(in, nova.ArchiveTooLarge, "the archive has more than %d entries: unpack it first", MaxEntries)
	case s.bytesLeft < 0 || s.declaredLeft < 0:
		s.refuse(in, nova.ArchiveTooLarge, "%v", errTooLarge)
	default:
		return true
	}
	return false
}

func (s *search) refuseIfEmpty(in source, kind string, foundBefore int) {
	if s.found == foundBefore && (in.named || hasGameExtension(in.name)) {
		s.refuse(in, nova.BadMagic, "not a recording: it is a %s archive with no recording in it", kind)
	}
}

func (s *search) unwrapZip(in source) {
	if in.seekable == nil {
		data, _ := readAll(in) // a failure shows below, as a missing directory
		if len(data) > nova.MaxFileSize {
			s.refuse(in, nova.ArchiveTooLarge,
				"a zip archive from a pipe or inside another is limited to 64 MiB: save it as a file of its own")
			return
		}
		in.seekable, in.size = bytes.NewReader(data), int64(len(data))
	}
	archive, err := zip.NewReader(in.seekable, in.size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is ever unpacked to disk
		s.refuse(in, nova.ArchiveDamaged, "the zip archive is cut short or damaged: its directory cannot be read")
		return
	}
	archive.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor())
	s.entriesLeft -= len(archive.File)
	for _, entry := range archive.File {
		// An entry above the size limit is refused or skipped without being unpacked.
		if entry.UncompressedSize64 <= nova.MaxFileSize {
			s.declaredLeft -= int64(entry.UncompressedSize64)
		}
	}
	foundBefore := s.found
	for _, entry := range archive.File {
		if s.stopped || !s.withinLimits(in) {
			return
		}
		s.unwrapZipEntry(in, entry)
	}
	s.refuseIfEmpty(in, "zip", foundBefore)
}

// An entry that cannot be opened might be a renamed recording, unless it has one of these extensions.
var unrelatedExtensions = []string{".log", ".txt", ".md", ".png", ".jpg", ".jpeg", ".mp4", ".dmp"}

func (s *search) unwrapZipEntry(archive source, entry *zip.File) {
	const encryptedFlag = 1
	name := entry.Name
	if !utf8.ValidString(name) { // the format's own encoding, which Windows still writes
		name, _ = charmap.CodePage437.NewDecoder().String(name)
	}
	in, ok := s.entryOf(archive, name, int64(min(entry.UncompressedSize64, nova.MaxFileSize+1)))
	if !ok {
		return
	}
	if entry.Mode()&fs.ModeSymlink != 0 {
		s.skipLink(in)
		return
	}
	content, err := entry.Open()
	if err == nil {
		defer content.Close()
	}
	encrypted := entry.Flags&encryptedFlag != 0
	switch {
	case err == nil && !encrypted:
		in.reader = limitedReader{content, &s.bytesLeft}
		s.unwrap(in)
	case slices.Contains(unrelatedExtensions, strings.ToLower(filepath.Ext(in.name))):
		s.Unrelated++
	case encrypted:
		s.refuse(in, nova.ArchiveUnsupported, "the entry is encrypted: unpack it first")
	case errors.Is(err, zip.ErrAlgorithm):
		s.refuse(in, nova.ArchiveUnsupported, "novarec does not know zip method %d: unpack it first", entry.Method)
	default:
		s.refuse(in, nova.ArchiveDamaged, "the entry is damaged (%v)", err)
	}
}

func (s *search) unwrapTar(in source) {
	const blockSize = 512
	// left counts down as the stream is read, which tells how long its ending is.
	left := int64(math.MaxInt64)
	stream := limitedReader{in.reader, &left}
	archive, foundBefore := tar.NewReader(stream), s.found
	for !s.stopped {
		entryEnd := left
		header, err := archive.Next()
		if errors.Is(err, io.EOF) && entryEnd-left < blockSize {
			err = io.ErrUnexpectedEOF // the library does not miss the closing blocks
		}
		if errors.Is(err, io.EOF) {
			_, err = io.Copy(io.Discard, stream) // the checksum of a compressed stream comes last
			s.endTar(in, err, foundBefore)
			return
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			s.endTar(in, err, foundBefore)
			return
		}
		s.entriesLeft--
		s.declaredLeft -= min(header.Size, MaxArchiveSize+1)
		if !s.withinLimits(in) {
			return
		}
		s.unwrapTarEntry(in, header, archive)
		_, _ = io.Copy(io.Discard, archive) // Next repeats any error
	}
}

func (s *search) unwrapTarEntry(archive source, header *tar.Header, content io.Reader) {
	if header.Typeflag == tar.TypeDir || header.Typeflag == tar.TypeXGlobalHeader {
		return
	}
	in, ok := s.entryOf(archive, header.Name, header.Size)
	switch {
	case !ok:
	case header.Typeflag == tar.TypeLink || header.Typeflag == tar.TypeSymlink:
		s.skipLink(in)
	case !header.FileInfo().Mode().IsRegular():
		s.Unrelated++
	default:
		in.reader = content
		s.unwrap(in)
	}
}

// endTar takes the error that ended the archive, or nil.
func (s *search) endTar(in source, err error, foundBefore int) {
	cut := errors.Is(err, io.ErrUnexpectedEOF)
	switch {
	case err == nil:
		s.refuseIfEmpty(in, "tar", foundBefore)
	case cut && s.only != "" && s.found > foundBefore && s.names[s.only] > 0:
		// Only one entry was asked for, and that has its own flaw if the cut reached it.
	case cut:
		message := "the archive ends early, so files may be missing from it"
		s.emit(&File{Name: in.name, Flaw: &nova.Error{Code: nova.ArchiveDamaged, Message: message, CutShort: true}})
	default:
		in.depth++
		in.onDisk = false
		s.emit(outcome(in, nil, err))
	}
}
