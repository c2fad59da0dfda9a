<?xml version="1.0" encoding="UTF-8"?>
<!-- What the release archive holds. The profile "archive" in infra/pom.xml builds it. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <files>
    <file>
      <source>${project.basedir}/../turnbook</source>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.basedir}/../README.md</source>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.basedir}/../CHANGELOG.md</source>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/turnbook.jar</source>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.basedir}/deploy/turnbook.service</source>
      <outputDirectory>systemd</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>${project.basedir}/../docs</directory>
      <outputDirectory>docs</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/../examples</directory>
      <outputDirectory>examples</outputDirectory>
      <excludes>
        <exclude>**/node_modules/**</exclude>
      </excludes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}/notices</directory>
      <outputDirectory>notices</outputDirectory>
      <!-- This pattern leaves out the empty folders of jars that carry no text. -->
      <includes>
        <include>THIRD-PARTY.txt</include>
        <include>*/**/*</include>
      </includes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>
</assembly>
