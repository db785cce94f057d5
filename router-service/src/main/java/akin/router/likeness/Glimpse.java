package akin.router.likeness;

import akin.common.miniature.Miniature;
import akin.common.miniature.Plane;
import java.util.List;

/** So little of a picture or clip that a search can keep it for all, and spare most reads. */
public final class Glimpse {
  static final int SIDE = 12;

  private final byte[] luma = new byte[SIDE * SIDE];

  public Glimpse(List<Miniature> stretches) {
    float[] values = Miniature.meanLuma(stretches).resized(SIDE, SIDE).values();
    for (int i = 0; i < luma.length; i++) {
      luma[i] = (byte) Math.round(values[i]);
    }
  }

  Plane luma() {
    return Plane.of(SIDE, SIDE, (x, y) -> Byte.toUnsignedInt(luma[y * SIDE + x]));
  }
}
