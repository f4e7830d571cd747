<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="garden" tilewidth="32" tileheight="64" tilecount="15" columns="5">
 <grid orientation="isometric" width="32" height="16"/>
 <image source="art/Garden.png" width="160" height="192"/>
 <tile id="0" type="floor"/>
 <tile id="1" type="floor"/>
 <tile id="2" type="floor"/>
 <tile id="3" type="floor">
  <properties>
   <property name="walkable" type="bool" value="false"/>
  </properties>
  <animation>
   <frame tileid="3" duration="300"/>
   <frame tileid="4" duration="300"/>
   <frame tileid="5" duration="300"/>
  </animation>
 </tile>
 <tile id="4" type="floor">
  <properties>
   <property name="walkable" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="5" type="floor">
  <properties>
   <property name="walkable" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="6" type="block"/>
 <tile id="7" type="block"/>
 <tile id="8" type="wall"/>
 <tile id="9" type="wall"/>
 <tile id="10" type="wall"/>
 <tile id="11" type="stairs">
  <properties>
   <property name="up" value="+x"/>
  </properties>
 </tile>
 <tile id="12" type="block"/>
 <tile id="13" type="sprite">
  <properties>
   <property name="radius" type="int" value="3"/>
  </properties>
 </tile>
 <tile id="14" type="sprite">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
