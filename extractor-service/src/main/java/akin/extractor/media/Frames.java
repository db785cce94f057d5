package akin.extractor.media;

import com.google.common.base.Suppliers;
import com.google.common.io.ByteStreams;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * The frames of a clip. All but the first few wait on disk and are read anew for each use, since
 * with what descriptors derive from them, those of one film would fill the heap.
 */
final class Frames extends AbstractList<Frame> {
  private static final int ON_HEAP = 16;

  private final List<Double> times = new ArrayList<>();
  private final List<Supplier<Picture>> pictures = new ArrayList<>();
  private final Supplier<FileChannel> file;

  /** The frames last until the content is closed. */
  Frames(Content content) {
    this.file = Suppliers.memoize(content::scratch);
  }

  void add(double seconds, Picture picture) throws IOException {
    times.add(seconds);
    pictures.add(pictures.size() < ON_HEAP ? () -> picture : store(picture));
  }

  /** Sets the time of a frame that came without one. */
  void time(int frame, double seconds) {
    times.set(frame, seconds);
  }

  private Supplier<Picture> store(Picture picture) throws IOException {
    int width = picture.width();
    int height = picture.height();
    long start = file.get().size();
    ByteBuffer bytes =
        ByteBuffer.allocate(width * height * Integer.BYTES).order(ByteOrder.nativeOrder());
    bytes.asIntBuffer().put(picture.pixels());
    try {
      while (bytes.hasRemaining()) {
        file.get().write(bytes, start + bytes.position());
      }
    } catch (IOException e) {
      throw Content.noRoom(e);
    }
    return () -> load(start, width, height);
  }

  private Picture load(long start, int width, int height) {
    int[] pixels = new int[width * height];
    byte[] bytes = new byte[pixels.length * Integer.BYTES];
    try {
      ByteStreams.readFully(Channels.newInputStream(file.get().position(start)), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).asIntBuffer().get(pixels);
    return new Picture(width, height, pixels);
  }

  @Override
  public Frame get(int index) {
    return new Frame(times.get(index), pictures.get(index).get());
  }

  @Override
  public int size() {
    return times.size();
  }
}
