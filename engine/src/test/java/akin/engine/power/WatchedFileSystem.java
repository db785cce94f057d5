package akin.engine.power;

import com.google.common.reflect.Reflection;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.Arrays;
import java.util.Set;

/** Paths that act as the default ones do, but lead to another provider. */
final class WatchedFileSystem extends FileSystem {
  private final FileSystemProvider provider;

  WatchedFileSystem(FileSystemProvider provider) {
    this.provider = provider;
  }

  private record Wrapper(Path real, WatchedFileSystem system) implements InvocationHandler {
    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
      if (method.getName().equals("getFileSystem")) {
        return system;
      }
      Object[] plain =
          arguments == null
              ? null
              : Arrays.stream(arguments).map(a -> a instanceof Path p ? real(p) : a).toArray();
      try {
        Object result = method.invoke(real, plain);
        return result instanceof Path path ? system.wrap(path) : result;
      } catch (InvocationTargetException e) {
        throw e.getCause();
      }
    }

    static Path real(Path path) {
      return Proxy.isProxyClass(path.getClass())
          ? ((Wrapper) Proxy.getInvocationHandler(path)).real()
          : path;
    }
  }

  Path wrap(Path real) {
    return Reflection.newProxy(Path.class, new Wrapper(real, this));
  }

  static Path real(Path path) {
    return Wrapper.real(path);
  }

  @Override
  public FileSystemProvider provider() {
    return provider;
  }

  @Override
  public Path getPath(String first, String... more) {
    return wrap(Path.of(first, more));
  }

  @Override
  public String getSeparator() {
    return "/";
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public boolean isReadOnly() {
    return false;
  }

  @Override
  public Set<String> supportedFileAttributeViews() {
    return Set.of("basic");
  }

  @Override
  public void close() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Iterable<Path> getRootDirectories() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Iterable<FileStore> getFileStores() {
    throw new UnsupportedOperationException();
  }

  @Override
  public PathMatcher getPathMatcher(String pattern) {
    throw new UnsupportedOperationException();
  }

  @Override
  public UserPrincipalLookupService getUserPrincipalLookupService() {
    throw new UnsupportedOperationException();
  }

  @Override
  public WatchService newWatchService() {
    throw new UnsupportedOperationException();
  }
}
