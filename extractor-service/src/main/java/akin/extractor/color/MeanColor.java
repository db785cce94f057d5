package akin.extractor.color;

import akin.extractor.descriptor.GlobalDescriptor;
import akin.extractor.media.Picture;
import com.google.common.math.Stats;
import com.google.common.primitives.Floats;

/** QBIC's average colour: the mean of a picture's pixels in CIELAB. */
public final class MeanColor extends GlobalDescriptor {
  public MeanColor() {
    super(schema("mean-color", 1, "mean", 3, "l2").setScale(31));
  }

  @Override
  public float[] describe(Picture picture) {
    float[][] planes = small(picture).lab();
    float[] mean = new float[planes.length];
    for (int axis = 0; axis < mean.length; axis++) {
      mean[axis] = (float) Stats.meanOf(Floats.asList(planes[axis]));
    }
    return mean;
  }
}
