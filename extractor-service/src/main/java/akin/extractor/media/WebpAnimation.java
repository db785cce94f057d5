package akin.extractor.media;

import static akin.extractor.media.WebpFile.number;

import com.google.protobuf.ByteString;
import java.awt.AlphaComposite;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Plays an animated WebP, which FFmpeg cannot. Each frame is a patch that is a still WebP, so
 * FFmpeg decodes those, and they are laid on a canvas here.
 */
final class WebpAnimation {
  private static final int DISPOSED = 1;
  private static final int REPLACING = 2;

  private final Content content;
  private final int width;
  private final int height;

  private record Patch(int x, int y, int width, int height, int millis, int flags) {}

  interface Viewer {
    void show(double seconds, Picture picture) throws IOException;
  }

  WebpAnimation(Content content, int width, int height) {
    MediaLimits.checkFrame(width, height);
    this.content = content;
    this.width = width;
    this.height = height;
  }

  Picture first() throws IOException {
    List<Picture> shown = new ArrayList<>();
    play(1, Picture.LONGEST, (_, picture) -> shown.add(picture));
    return shown.getFirst();
  }

  void play(Viewer viewer) throws IOException {
    play(MediaLimits.FRAMES, Timeline.SIDE, viewer);
  }

  private void play(int most, int longest, Viewer viewer) throws IOException {
    List<Patch> patches = new ArrayList<>();
    try (Content stills = new Content()) {
      WebpFile.walk(
          content,
          (type, chunk) -> {
            if (type.equals("ANMF") && patches.size() < most) {
              Patch patch = patchOf(chunk);
              patches.add(patch);
              stills.append(WebpFile.wrap(ByteString.readFrom(chunk), patch.width, patch.height));
            }
          });
      long bytes = (long) width * height * Integer.BYTES;
      // An encoder takes only one size, so patches are padded to that of the canvas.
      String output =
          "-map 0:v -vf format=rgba,pad=%d:%d -fps_mode passthrough %s"
              .formatted(width, height, Pam.OUTPUT);
      var _ =
          Budget.HEAP.spend(
              bytes,
              () ->
                  new Ffmpeg(stills, patches.size() / 30.0, 4 * bytes)
                      .convert(
                          WebpDecoder.INPUT + " -max_pixels " + MediaLimits.FRAME_PIXELS,
                          output,
                          in -> compose(in, patches, longest, viewer)));
    }
  }

  private static Patch patchOf(InputStream chunk) throws IOException {
    return new Patch(
        2 * (int) number(chunk, 3),
        2 * (int) number(chunk, 3),
        1 + (int) number(chunk, 3),
        1 + (int) number(chunk, 3),
        (int) number(chunk, 3),
        (int) number(chunk, 1));
  }

  private void compose(InputStream in, List<Patch> patches, int longest, Viewer viewer)
      throws IOException {
    double[] times = new double[patches.size()];
    long millis = 0;
    for (int i = 0; i < times.length; i++) {
      times[i] = millis / 1000.0;
      millis += patches.get(i).millis;
    }
    Timeline timeline = new Timeline(times, millis / 1000.0);
    BufferedImage canvas = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
    Graphics2D pen = canvas.createGraphics();
    for (int i = 0; i < times.length; i++) {
      Patch patch = patches.get(i);
      var _ = Pam.header(in);
      draw(Pam.rows(in, width), patch, pen);
      if (timeline.takes(i)) {
        viewer.show(times[i], Rasters.reduce(canvas, longest));
      }
      if ((patch.flags & DISPOSED) != 0) {
        pen.setComposite(AlphaComposite.Clear);
        pen.fillRect(patch.x, patch.y, patch.width, patch.height);
      }
    }
  }

  private void draw(Reduction.Rows rows, Patch patch, Graphics2D pen) throws IOException {
    pen.setComposite((patch.flags & REPLACING) != 0 ? AlphaComposite.Src : AlphaComposite.SrcOver);
    BufferedImage line =
        new BufferedImage(Math.min(width, patch.width), 1, BufferedImage.TYPE_INT_ARGB);
    int[] row = new int[width];
    for (int y = 0; y < height; y++) {
      rows.read(y, row);
      if (y < patch.height) {
        line.getRaster().setDataElements(0, 0, line.getWidth(), 1, row);
        pen.drawImage(line, patch.x, patch.y + y, null);
      }
    }
  }
}
