package akin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import akin.v1.FeatureSchema;
import akin.v1.Hit;
import akin.v1.Item;
import akin.v1.Query;
import com.google.protobuf.ByteString;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class MediaFormatsTest extends OneServer {
  @Test
  void aBadFileFailsAloneAndAGoodOneBringsItsAttributes() throws Exception {
    api.create(name, FeatureSchema.newBuilder().setExtractor("hsv-histogram"));
    BufferedImage noise = new BufferedImage(4000, 80, BufferedImage.TYPE_INT_RGB);
    noise.setRGB(0, 0, 4000, 80, new Random(0).ints(4000 * 80).toArray(), 0, 4000);
    ByteString.Output out = ByteString.newOutput();
    ImageIO.write(noise, "jpeg", out);
    ByteString jpeg = out.toByteString();

    assertThatThrownBy(() -> api.nearest(name, by(jpeg.substring(0, jpeg.size() / 2)), 1))
        .hasMessageContaining("the picture is damaged (it ends too soon)");
    assertThatThrownBy(() -> api.nearest(name, by(ByteString.copyFrom(new byte[99])), 1))
        .hasMessageContaining("in a known format");

    ByteString netpbm = ByteString.copyFromUtf8("P6\n1 1\n255\nz!!");
    api.upsert(
        name,
        List.of(
            Item.newBuilder().setId("photo").setMedia(jpeg).build(),
            Item.newBuilder().setId("dot").setMedia(netpbm).build()));
    assertThat(api.nearest(name, by(netpbm), 2))
        .extracting(Hit::getId)
        .containsExactly("dot", "photo");
    Item photo = api.get(name, "photo");
    assertThat(photo.getAttributesOrThrow("format").getText()).isEqualTo("jpeg");
    assertThat(photo.getAttributesOrThrow("width").getInteger()).isEqualTo(4000);
    assertThat(ImageIO.read(photo.getThumbnail().newInput()).getWidth()).isEqualTo(256);
  }

  private static Query by(ByteString media) {
    return Query.newBuilder().setMedia(media).build();
  }
}
