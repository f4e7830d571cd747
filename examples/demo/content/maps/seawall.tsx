<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="seawall" tilewidth="64" tileheight="64" tilecount="18" columns="6">
 <grid orientation="isometric" width="64" height="32"/>
 <image source="../art/made/Seawall.png" width="384" height="192"/>
 <tile id="0" type="block"/>
 <tile id="1" type="block"/>
 <tile id="2" type="block"/>
 <tile id="3" type="block"/>
 <tile id="4" type="block"/>
 <tile id="5" type="block"/>
 <tile id="6" type="block"/>
 <tile id="7" type="block"/>
 <tile id="8" type="block"/>
 <tile id="9" type="block"/>
 <tile id="10" type="stairs"/>
 <tile id="11" type="block"/>
 <tile id="12" type="wall"/>
 <tile id="13" type="wall"/>
 <tile id="14" type="wall"/>
 <tile id="15" type="wall"/>
 <tile id="16" type="wall"/>
 <tile id="17" type="wall"/>
</tileset>
