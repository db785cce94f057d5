package akin.cli;

import static akin.cli.Checks.assertFails;
import static akin.cli.Run.ok;
import static io.grpc.Status.Code.INVALID_ARGUMENT;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Series of several channels, as users meet them. */
class ChannelsTest extends CommandLineServer {
  @Test
  void areImportedDescribedAndWarpedTogether() throws Exception {
    api.create(name, Api.feature(2, "dtw"));
    ok(akin("import", file("tracks.csv", "0,0,0,0,3,4\n0,0,3,0,3,4\n3,4\n"), "--no-label"));
    assertThat(collections()).contains("2 channels, dtw");
    assertThat(search("--vector", "0,0,3,4")).containsExactly("0=0.0", "1=3.0", "2=5.0");
  }

  @Test
  void whatTheyCannotDoIsRefusedByName() throws Exception {
    assertFails(
        () -> api.create(name, Api.feature(3, "dtw:5").setNormalize(true)),
        INVALID_ARGUMENT,
        "normalize is for series of one channel");
    assertFails(
        () -> api.create(name, Api.feature(3, "edit")),
        INVALID_ARGUMENT,
        "leave the dimension out");
    api.create(name, Api.feature(3, "dtw:5"));
    assertFails(
        () -> api.nearest(name, Api.query(1, 2, 3, 4), 1),
        INVALID_ARGUMENT,
        "has 4 values, which is no multiple of the 3 channels");
    assertFails(
        () -> api.nearest(name, Api.query(1, 2, 3).toBuilder().setSubsequence(true).build(), 1),
        INVALID_ARGUMENT,
        "needs series of one channel");
  }
}
