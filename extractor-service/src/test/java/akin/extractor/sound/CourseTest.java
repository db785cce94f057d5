package akin.extractor.sound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class CourseTest {
  @Test
  void piecesHaveEqualWeight() {
    Course course = new Course(1);
    course.add(new double[] {10}, 3);
    course.add(new double[] {20}, 1);
    assertThat(course.means(2)).isDeepEqualTo(new double[][] {{10}, {15}});
  }

  @Test
  void aLongOneKeepsItsShape() {
    Course course = new Course(2);
    for (int i = 0; i < 100_000; i++) {
      course.add(new double[] {i / 10_000.0, 1}, 0.5);
    }
    double[][] means = course.means(10);
    for (int piece = 0; piece < means.length; piece++) {
      assertThat(means[piece]).containsExactly(new double[] {piece + 0.5, 1}, within(1e-3));
    }
  }
}
