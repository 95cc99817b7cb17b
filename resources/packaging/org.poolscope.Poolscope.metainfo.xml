<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.poolscope.Poolscope</id>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT AND GPL-3.0-only</project_license>
  <name>Poolscope</name>
  <summary>Watch and size a bounded consumer pool</summary>
  <summary xml:lang="zh_CN">观察有界消费者池并确定其规模</summary>
  <description>
    <p>
      Poolscope shows a producer, a finite buffer and a pool of consumers at work, on real threads or in
      virtual time. Move a slider and watch back-pressure happen, replay your own traffic, or find the
      smallest pool that meets your targets.
    </p>
  </description>
  <launchable type="desktop-id">poolscope.desktop</launchable>
  <provides>
    <binary>poolscope</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="2.0.0" date="2027-01-08"/>
    <release version="1.0.0" date="2027-01-04"/>
  </releases>
</component>
