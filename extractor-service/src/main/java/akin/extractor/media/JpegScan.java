package akin.extractor.media;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass of a JPEG over the blocks of some planes, of which it keeps the first coefficients. */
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
    int units = columns * (alone ? lead.rows : lead.unitRows);
    int end = bits.open(start);
    for (int unit = 0; unit < units; unit++) {
      if (interval > 0 && unit > 0 && unit % interval == 0) {
        end = bits.restart(end);
        Arrays.stream(channels).forEach(channel -> channel.last = 0);
      }
      for (Channel channel : channels) {
        int across = alone ? 1 : channel.plane.component.across();
        int down = alone ? 1 : channel.plane.component.down();
        int corner = unit / columns * down * channel.plane.stride + unit % columns * across;
        for (int y = 0; y < down; y++) {
          for (int x = 0; x < across; x++) {
            block(channel, corner + y * channel.plane.stride + x);
          }
        }
      }
    }
    return end;
  }

  private void block(Channel channel, int index) throws IOException {
    short[] coefficients = channel.plane.coefficients;
    if (channel.first == null) {
      coefficients[index] |= (short) (bits.bit() << shift);
      return;
    }
    channel.last += bits.difference(channel.first);
    coefficients[index] = (short) (channel.last << shift);
    if (channel.others != null) {
      bits.skipBlock(channel.others);
    }
  }
}
