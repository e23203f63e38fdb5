package wire

import "encoding/binary"

// AppendU16 appends two little-endian bytes.
func AppendU16[T ~uint16 | ~int](out []byte, v T) []byte {
	return binary.LittleEndian.AppendUint16(out, uint16(v))
}

// AppendU32 appends four little-endian bytes.
func AppendU32[T ~uint32 | ~int32 | ~int](out []byte, v T) []byte {
	return binary.LittleEndian.AppendUint32(out, uint32(v))
}

// AppendU64 appends eight little-endian bytes.
func AppendU64[T ~uint64](out []byte, v T) []byte {
	return binary.LittleEndian.AppendUint64(out, uint64(v))
}

// AppendBlob appends a u32 length and the bytes.
func AppendBlob(out, blob []byte) []byte {
	return append(AppendU32(out, len(blob)), blob...)
}
