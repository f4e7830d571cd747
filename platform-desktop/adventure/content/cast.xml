<!-- What every room shares. -->
<definitions>
  <media src="art"/>
  <hud colors="#14101f #62576f #857279 #e8b850 #fff8e8"/>

  <dialogue src="items.yarn" language="en" name="English"/>
  <!-- `isolume lines content/hall.xml content/cellar.xml content/terrace.xml -o content/ru.csv` updates this. -->
  <translation language="ru" name="Русский" src="ru.csv"/>
  <!-- The built-in font supplies everything else. -->
  <font name="speech" src="Cyrillic" sheet="9x12"
        characters="АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯабвгдеёжзийклмнопрстуфхцчшщъыьэюя"/>

  <item id="candle" name="Candle" icon="Candle">
    <on verb="Look" node="LookAtCandle"/>
    <on item="lantern" node="FitCandle"/>
  </item>
  <item id="lantern" name="Empty lantern" icon="EmptyLantern"><on verb="Look" node="LookAtLantern"/></item>
  <item id="unlit" name="Unlit lantern" icon="UnlitLantern"><on verb="Look" node="LookAtLantern"/></item>
  <item id="lit" name="Lantern" icon="LitLantern"><on verb="Look" node="LookAtLantern"/></item>
  <item id="clapper" name="Clapper" icon="Clapper"><on verb="Look" node="LookAtClapper"/></item>

  <!-- One walk cycle covers 28 pixels, which at a room's walkSpeed of 60 takes 467 ms. -->
  <objectDefinition name="Visitor">
    <displayModel src="Visitor" sheet="24x48" mirror="true">
      <animation name="idle" frames="0"/>
      <animation name="walk" frames="1-6" ms="78"/>
      <animation name="talk" frames="7, 8, 7, 0" ms="110"/>
      <sprite angle="135" row="0"/>
      <sprite angle="45" row="1"/>
      <sprite angle="315" row="2"/>
    </displayModel>
    <collisionModel><cylinder radius="7" height="46"/></collisionModel>
  </objectDefinition>

  <objectDefinition name="Monk" portrait="MonkFace" textColor="#b8e8a0">
    <displayModel src="Monk" sheet="24x48" mirror="true">
      <animation name="idle" frames="0"/>
      <animation name="walk" frames="1-6" ms="78"/>
      <animation name="talk" frames="7, 8, 7, 0" ms="130"/>
      <sprite angle="135" row="0"/>
      <sprite angle="45" row="1"/>
      <sprite angle="315" row="2"/>
    </displayModel>
    <collisionModel><cylinder radius="7" height="46"/></collisionModel>
  </objectDefinition>

  <!-- Anything that is only a picture. -->
  <objectDefinition name="Prop" solid="false" castShadows="false">
    <displayModel src="Lamp"/>
    <collisionModel><cylinder radius="4" height="12"/></collisionModel>
  </objectDefinition>
  <objectDefinition name="MonkFace" extends="Prop">
    <displayModel src="Anselm" sheet="48x48">
      <animation name="idle" frames="0, 3" times="2400, 150"/>
      <animation name="talk" frames="1, 2, 1, 0" ms="100"/>
    </displayModel>
  </objectDefinition>
  <objectDefinition name="Candle" extends="Prop">
    <displayModel src="Items" sheet="22x22"><animation name="idle" frames="0"/></displayModel>
  </objectDefinition>
  <objectDefinition name="EmptyLantern" extends="Prop">
    <displayModel src="Items" sheet="22x22"><animation name="idle" frames="1"/></displayModel>
  </objectDefinition>
  <objectDefinition name="UnlitLantern" extends="Prop">
    <displayModel src="Items" sheet="22x22"><animation name="idle" frames="2"/></displayModel>
  </objectDefinition>
  <objectDefinition name="LitLantern" extends="Prop">
    <displayModel src="Items" sheet="22x22"><animation name="idle" frames="3"/></displayModel>
  </objectDefinition>
  <objectDefinition name="Clapper" extends="Prop">
    <displayModel src="Items" sheet="22x22"><animation name="idle" frames="4"/></displayModel>
  </objectDefinition>
</definitions>
