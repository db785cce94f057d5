package akin.extractor.media;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass of a JPEG over the blocks of some planes, of which it keeps the lowest coefficients. */
final class JpegScan {
  private final JpegBits bits;
  private final Channel[] channels;
  private final int shift;

  /**
   * A plane with its tables. A progressive scan needs none for others, and to add a bit, none at
   * all.
   */
  static final class Channel {
    private final JpegPlane plane;
    private final @Nullable JpegCodes first;
    private final @Nullable JpegCodes others;
    private int last;

    Channel(JpegPlane plane, @Nullable JpegCodes first, @Nullable JpegCodes others) {
      this.plane = plane;
      this.first = first;
      this.others = others;
    }
  }

  /** The shift counts the low bits that are left to later scans. */
  JpegScan(JpegBits bits, List<Channel> channels, int shift) {
    this.bits = bits;
    this.channels = channels.toArray(Channel[]::new);
    this.shift = shift;
  }

  /** Reads the data at a place, with a marker after every so many units, and returns its end. */
  int read(int start, int interval) throws IOException {
    JpegPlane lead = channels[0].plane;
    boolean alone = channels.length == 1;
    int columns = alone ? lead.columns : lead.unitColumns;
    int rows = alone ? lead.rows : lead.unitRows;
    int end = bits.open(start);
    int left = interval;
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        if (interval > 0 && left-- == 0) {
          end = bits.restart(end);
          left = interval - 1;
          Arrays.stream(channels).forEach(channel -> channel.last = 0);
        }
        if (alone) {
          block(channels[0], row * lead.stride + column);
        } else {
          unit(column, row);
        }
      }
    }
    return end;
  }

  private void unit(int column, int row) throws IOException {
    for (Channel channel : channels) {
      int across = channel.plane.component.across();
      int down = channel.plane.component.down();
      for (int y = row * down; y < (row + 1) * down; y++) {
        for (int x = column * across; x < (column + 1) * across; x++) {
          block(channel, y * channel.plane.stride + x);
        }
      }
    }
  }

  private void block(Channel channel, int block) throws IOException {
    int index = block * channel.plane.kept;
    short[] coefficients = channel.plane.coefficients;
    if (channel.first == null) {
      coefficients[index] |= (short) (bits.bit() << shift);
      return;
    }
    channel.last += bits.difference(channel.first);
    coefficients[index] = (short) (channel.last << shift);
    if (channel.others != null) {
      bits.finishBlock(channel.others, coefficients, index, channel.plane.kept);
    }
  }
}
