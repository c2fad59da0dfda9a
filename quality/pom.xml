<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.turnbook</groupId>
    <artifactId>turnbook</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>quality</artifactId>
  <description>Finding the bad conversations: signals, review and issues</description>

  <dependencies>
    <dependency>
      <groupId>dev.turnbook</groupId>
      <artifactId>application</artifactId>
    </dependency>
  </dependencies>
</project>
