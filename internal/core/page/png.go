package page

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
)

// encodePNG writes an opaque picture. Even at its best speed, image/png tries
// five filters on every row; on screenshots "up" alone does about as well.
// See https://www.w3.org/TR/png-3/.
func encodePNG(picture *image.RGBA) []byte {
	const bitDepth, trueColor, filterUp = 8, 2, 2
	width, height := picture.Rect.Dx(), picture.Rect.Dy()

	// Writing to memory at a valid level cannot fail.
	var pixels bytes.Buffer
	compressor, _ := zlib.NewWriterLevel(&pixels, zlib.BestSpeed)
	filtered, above := make([]byte, 1+3*width), make([]byte, 4*width)
	filtered[0] = filterUp
	for y := range height {
		row := picture.Pix[y*picture.Stride:][:4*width]
		for x := range width {
			out, this, up := filtered[1+3*x:][:3], row[4*x:][:3], above[4*x:][:3]
			out[0], out[1], out[2] = this[0]-up[0], this[1]-up[1], this[2]-up[2]
		}
		_, _ = compressor.Write(filtered)
		above = row
	}
	_ = compressor.Close()

	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(width)), uint32(height))
	file := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", append(header, bitDepth, trueColor, 0, 0, 0))
	return appendChunk(appendChunk(file, "IDAT", pixels.Bytes()), "IEND", nil)
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
