package akin.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.protobuf.ByteString;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;

/** A made-up sound, as a function of time that can be sampled at any rate. */
record Sound(double seconds, DoubleUnaryOperator wave) {
  static Sound tone(double seconds, double hertz) {
    return new Sound(seconds, time -> 0.5 * sine(hertz * time));
  }

  /** Four notes a second over a bass. It repeats after 6 seconds, but for every eighth note. */
  static Sound tune(double seconds, long seed) {
    Random random = new Random(seed);
    double[] hertz = new double[(int) (4 * seconds) + 1];
    for (int note = 0; note < hertz.length; note++) {
      double step = note % 8 == 0 ? Math.pow(2, 3 / 12.0) : 1;
      hertz[note] =
          note < 24 ? 220 * Math.pow(2, random.nextInt(30) / 12.0) : step * hertz[note - 24];
    }
    return new Sound(
        seconds,
        time -> {
          int note = (int) (4 * time);
          double age = time - note / 4.0;
          double turns = hertz[note] * age;
          double bass = sine(hertz[note % 24 / 4] / 2 * age);
          double envelope = Math.min(1, 100 * age) * (0.25 - age);
          return envelope * (1.5 * sine(turns) + 0.7 * sine(2 * turns) + bass);
        });
  }

  /** Glides through the resonances of a voice of some pitch, as the vowels of a word do. */
  static Sound word(double seconds, double pitch, double... resonances) {
    return new Sound(
        seconds,
        time -> {
          double place = time / seconds * (resonances.length - 1);
          int from = (int) place;
          double peak =
              resonances[from] + (place - from) * (resonances[from + 1] - resonances[from]);
          double sum = 0;
          for (double hertz = pitch; hertz < 3800; hertz += pitch) {
            sum += sine(hertz * time) / (1 + Math.pow((hertz - peak) / 200, 2));
          }
          return 0.1 * sum * sine(time / seconds / 2);
        });
  }

  private static double sine(double turns) {
    return Math.sin(2 * Math.PI * turns);
  }

  /** Returns a stretch, which is silent where it lies outside this. */
  Sound cut(double start, double length) {
    return new Sound(
        length,
        time -> start + time >= 0 && start + time < seconds ? wave.applyAsDouble(start + time) : 0);
  }

  Sound times(double gain) {
    return new Sound(seconds, time -> gain * wave.applyAsDouble(time));
  }

  Sound withHiss(double level) {
    Random random = new Random(1);
    return new Sound(seconds, time -> wave.applyAsDouble(time) + level * random.nextGaussian());
  }

  ByteString wav() {
    return wav(16_000, 16);
  }

  /** With 32 bits, the samples are floats. */
  ByteString wav(int rate, int bits) {
    int samples = (int) (seconds * rate);
    int width = bits / Byte.SIZE;
    ByteBuffer out = ByteBuffer.allocate(44 + samples * width).order(ByteOrder.LITTLE_ENDIAN);
    out.put("RIFF".getBytes(US_ASCII)).putInt(out.capacity() - 8);
    out.put("WAVEfmt ".getBytes(US_ASCII)).putInt(16);
    out.putShort((short) (bits == 32 ? 3 : 1)).putShort((short) 1);
    out.putInt(rate).putInt(rate * width).putShort((short) width).putShort((short) bits);
    out.put("data".getBytes(US_ASCII)).putInt(samples * width);
    for (int i = 0; i < samples; i++) {
      float sample = (float) wave.applyAsDouble((double) i / rate);
      int code = bits == 32 ? Float.floatToIntBits(sample) : Math.round(sample * (1 << (bits - 1)));
      for (int shift = 0; shift < bits; shift += Byte.SIZE) {
        out.put((byte) (code >> shift));
      }
    }
    return ByteString.copyFrom(out.array());
  }
}
