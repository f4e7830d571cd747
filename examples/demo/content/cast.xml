<!-- Whatever moves in the isometric scenes. A sheet has a row for each of eight directions. -->
<definitions>
  <objectDefinition name="Hero">
    <displayModel src="Hero" sheet="40x48" anchor="20,41" directions="8">
      <animation name="idle" frames="0, 2" ms="500"/>
      <animation name="walk" frames="4-9" ms="85"/>
      <animation name="jump" frames="10"/>
      <animation name="fallen" frames="11"/>
    </displayModel>
    <collisionModel><cylinder radius="5" height="28"/></collisionModel>
    <frameSound animation="walk" frames="1, 4" sound="step"/>
  </objectDefinition>
  <objectDefinition name="HeroTorch" extends="Hero">
    <displayModel src="HeroTorch" sheet="40x48" anchor="20,41" directions="8">
      <animation name="idle" frames="0-3" ms="170"/>
      <animation name="walk" frames="4-9" ms="85"/>
      <animation name="jump" frames="10"/>
      <animation name="fallen" frames="11"/>
    </displayModel>
  </objectDefinition>

  <!-- `wits` is the ticks that a guard takes to be sure. One with a <patrol> rests `pause` ticks at
       each stop; one with a `post` faces that way, and turns `sweep` degrees and back as often. -->
  <objectDefinition name="Guard">
    <displayModel src="Guard" sheet="40x48" anchor="20,41" directions="8">
      <animation name="idle" frames="0"/>
      <animation name="walk" frames="1-6" ms="130"/>
      <animation name="aim" frames="7"/>
    </displayModel>
    <collisionModel><cylinder radius="5" height="30"/></collisionModel>
    <frameSound animation="walk" frames="1, 4" sound="boot"/>
    <entity aspects="guard" side="keep" max_speed="26" suspicion="0" wits="24" pause="80" sweep="0"
            damage="1" projectile="Bolt" shot_speed="170" cooldown="60"/>
  </objectDefinition>
  <objectDefinition name="Watchman" extends="Guard">
    <displayModel src="Watchman" sheet="40x48" anchor="20,41" directions="8">
      <animation name="idle" frames="0"/>
      <animation name="walk" frames="1-6" ms="130"/>
      <animation name="aim" frames="7"/>
    </displayModel>
  </objectDefinition>
  <objectDefinition name="Bolt" unlit="true" solid="false" castShadows="false">
    <displayModel src="Bolt" sheet="16x12" anchor="8,6" directions="8"/>
    <collisionModel><cylinder radius="1" height="2"/></collisionModel>
  </objectDefinition>

  <!-- It first spits after `delay` ticks, and then every `pause`. -->
  <objectDefinition name="Gargoyle" castShadows="false">
    <displayModel src="Gargoyle" sheet="40x40" anchor="20,31">
      <animation name="idle" frames="0"/>
      <animation name="aim" frames="1"/>
    </displayModel>
    <collisionModel><cylinder radius="6" height="18"/></collisionModel>
    <entity aspects="gargoyle" side="keep" delay="1" pause="120"
            damage="1" projectile="Fireball" shot_speed="110" cooldown="0"/>
  </objectDefinition>
  <objectDefinition name="Fireball" extends="Bolt">
    <displayModel src="Fireball" sheet="24x20" anchor="12,12" directions="8"/>
  </objectDefinition>

  <objectDefinition name="LooseCrate" extends="Crate" pushable="true"/>
</definitions>
