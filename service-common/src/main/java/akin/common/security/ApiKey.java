package akin.common.security;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import io.grpc.CallCredentials;
import io.grpc.Metadata;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.regex.Pattern;

/** A secret that a client sends with each call. Only {@link #reveal} shows it. */
public final class ApiKey extends CallCredentials {
  private static final Metadata.Key<String> HEADER =
      Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);
  private static final String SCHEME = "Bearer ";
  private static final Pattern FORM = Pattern.compile("akin_[\\w-]{43}");

  private final String secret;

  private ApiKey(String secret) {
    this.secret = secret;
  }

  public static ApiKey generate() {
    byte[] bits = new byte[32];
    new SecureRandom().nextBytes(bits);
    return new ApiKey("akin_" + Base64.getUrlEncoder().withoutPadding().encodeToString(bits));
  }

  /** The source is what an error calls the text, which it never quotes. */
  public static ApiKey parse(String text, String source) {
    checkArgument(
        FORM.matcher(text.strip()).matches(),
        "%s must hold one key and nothing else: the 48 characters that \"akin key\" printed",
        source);
    return new ApiKey(text.strip());
  }

  /** Returns the key that came with a call, whatever its form. */
  static Optional<ApiKey> sentIn(Metadata headers) {
    return Optional.ofNullable(headers.get(HEADER))
        .filter(value -> value.regionMatches(true, 0, SCHEME, 0, SCHEME.length()))
        .map(value -> new ApiKey(value.substring(SCHEME.length()).strip()));
  }

  /**
   * Keys are compared only by their hashes, so the time that takes says nothing of a key. With 256
   * random bits, they need neither a salt nor a slow hash.
   */
  HashCode hash() {
    return Hashing.sha256().hashString(secret, UTF_8);
  }

  public String reveal() {
    return secret;
  }

  @Override
  public void applyRequestMetadata(RequestInfo call, Executor executor, MetadataApplier applier) {
    Metadata headers = new Metadata();
    headers.put(HEADER, SCHEME + secret);
    applier.apply(headers);
  }
}
