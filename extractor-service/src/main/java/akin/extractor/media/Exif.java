package akin.extractor.media;

import com.drew.imaging.ImageMetadataReader;
import com.drew.imaging.ImageProcessingException;
import com.drew.lang.ByteArrayReader;
import com.drew.metadata.Metadata;
import com.drew.metadata.exif.ExifDirectoryBase;
import com.drew.metadata.exif.ExifIFD0Directory;
import com.drew.metadata.exif.ExifReader;
import java.io.IOException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Objects;
import java.util.Optional;

/** What a camera noted. Broken notes count as none, since the picture may well be whole. */
record Exif(int orientation, Optional<String> taken) {
  static final Exif NONE = new Exif(1, Optional.empty());

  private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("uuuu:MM:dd HH:mm:ss");

  /** Reads a block of EXIF, with or without JPEG's preamble. */
  static Exif ofBlock(byte[] block) {
    int start =
        ExifReader.startsWithJpegExifPreamble(block)
            ? ExifReader.JPEG_SEGMENT_PREAMBLE.length()
            : 0;
    return read(metadata -> new ExifReader().extract(new ByteArrayReader(block, start), metadata));
  }

  /** Reads a TIFF or HEIF file, where the notes may be anywhere. */
  static Exif ofFile(Content content) {
    return read(
        metadata ->
            ImageMetadataReader.readMetadata(content.file().toFile())
                .getDirectories()
                .forEach(metadata::addDirectory));
  }

  private interface Source {
    void addTo(Metadata metadata) throws IOException, ImageProcessingException;
  }

  private static Exif read(Source source) {
    Metadata metadata = new Metadata();
    try {
      source.addTo(metadata);
    } catch (IOException | ImageProcessingException | RuntimeException | StackOverflowError e) {
      return NONE;
    }
    return new Exif(
        Optional.ofNullable(metadata.getFirstDirectoryOfType(ExifIFD0Directory.class))
            .map(main -> main.getInteger(ExifDirectoryBase.TAG_ORIENTATION))
            .orElse(1),
        metadata.getDirectoriesOfType(ExifDirectoryBase.class).stream()
            .map(notes -> notes.getString(ExifDirectoryBase.TAG_DATETIME_ORIGINAL))
            .filter(Objects::nonNull)
            .findFirst()
            .flatMap(Exif::iso));
  }

  private static Optional<String> iso(String date) {
    try {
      return Optional.of(
          LocalDateTime.parse(date.strip(), DATE).format(DateTimeFormatter.ISO_LOCAL_DATE_TIME));
    } catch (DateTimeParseException e) {
      // A camera whose clock was never set writes zeros or blanks.
      return Optional.empty();
    }
  }
}
