<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>akin</groupId>
    <artifactId>akin</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>akin-example-plugin</artifactId>
  <description>A worked plug-in: the discrete Frechet distance between tracks.</description>

  <dependencies>
    <!-- The server that loads the jar brings the engine. -->
    <dependency>
      <groupId>akin</groupId>
      <artifactId>akin-engine</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
