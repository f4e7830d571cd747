<!-- An adventure room. Maud gives leave to take the herring, the herring moves the cat, and the
     cat is asleep on the key. `src/script.rs` explains <use>, <line> and <reply>. -->
<room background="Cell" walkSpeed="70" title="Maud's Room" set="torch" music="hearth">
  <hint if="!met">Someone is still up.</hint>
  <hint if="!asked">Maud knows the way out.</hint>
  <hint if="!fed">A herring might move that cat.</hint>
  <hint if="!rested">That bed looks very soft.</hint>
  <hint>Noon already. On to the courtyard.</hint>
  <head>
    <definitions src="../rooms.xml"/>
    <light intensity="92" color="#ffe8d0"/>
    <objectDefinition name="Hearth" solid="false" castShadows="false" unlit="true">
      <displayModel src="Hearth" sheet="48x48" anchor="24,42" ms="133"/>
      <collisionModel><cylinder radius="8" height="30"/></collisionModel>
    </objectDefinition>
    <objectDefinition name="Fish" solid="false" castShadows="false">
      <displayModel src="Fish" anchor="10,38"/>
      <collisionModel><cylinder radius="3" height="30"/></collisionModel>
    </objectDefinition>
    <objectDefinition name="Spot" solid="false" castShadows="false" unlit="true">
      <displayModel src="Glint" sheet="9x9" anchor="4,36" ms="533"/>
      <collisionModel><cylinder radius="1" height="36"/></collisionModel>
    </objectDefinition>
  </head>
  <body>
    <walkbox points="26,180 56,180 62,194 182,194 186,180 214,180 208,200 186,208 182,234 54,234 48,204 30,198"/>
    <scaling method="y" top="178" topScale="0.8" bottom="234" bottomScale="1" topSpeedY="0.6" bottomSpeedY="0.7"/>
    <obstacle points="104,190 132,190 132,205 104,205"/>
    <exit id="door" enabled="false" points="184,176 216,176 216,184 184,184" to="court" at="180,192,16"/>

    <object definition="Hearth" x="89" y="181" scale="0.85"/>
    <object id="herring" definition="Fish" x="68" y="190" z="26" reach="36">
      <use verb="Take herring" if="asked" set="fish !herring">One smoked herring. I shall smell of it for days.</use>
      <use verb="Take herring" who="Maud">Hands off! In this room we ask first.</use>
    </object>

    <object id="cat" definition="Cat" x="150" y="222" shows="fed" reach="28">
      <use verb="Give herring" if="fish" set="!fish fed key">Up he gets! And there's the key, nicely warm.</use>
      <use verb="Stroke" if="fed" who="Admiral">Prrrrrp.</use>
      <use verb="Stroke">He's lying on something. He opens one eye, shows me five claws, and shuts it again.</use>
    </object>

    <object id="bed" definition="Spot" x="156" y="194">
      <use verb="Sleep" if="key !rested" set="rested hp=4 !bed" next="noon">Just for a minute, then...</use>
      <use verb="Look">It looks soft. But I can't rest until I have a way out of here.</use>
      <line id="noon" who="Maud">Up, slugabed, it's noon! The night watch has gone, and there's only one of them in the court. Off with you.</line>
    </object>

    <object id="lock" definition="Spot" x="196" y="180">
      <use verb="Unlock" if="key rested" set="door !key !lock"/>
      <use verb="Unlock" if="key" who="Maud">Not now! The whole night watch is in that court. Get some sleep first.</use>
      <use verb="Try">Locked. Maud will know about it.</use>
    </object>

    <object id="maud" definition="Maud" x="118" y="200" reach="32">
      <use verb="Talk" if="!met" set="met" who="Maud">Who comes dripping out of my cellar at this hour?
        <reply next="welcome">Wick. I've come to light the beacon.</reply>
        <reply next="ghost">Nobody. I'm a ghost. Woooo.</reply>
      </use>
      <use verb="Talk" who="Maud" next="menu">Yes, dear?</use>
      <line id="ghost" who="Maud" next="welcome">Ghosts don't leave puddles. You're young Wick, and you're here about my beacon.</line>
      <line id="welcome" who="Maud" next="menu">Bless you! Forty years I kept that light, until the Warden shut me in here. My knees won't do the stairs, but yours will.</line>
      <line id="menu" who="Maud">What do you need to know?
        <reply if="!fed" next="key">How do I get out of here?</reply>
        <reply next="court">How do I get past the guards?</reply>
        <reply next="beacon">How do I light the beacon?</reply>
        <reply>That's all, thank you.</reply>
      </line>
      <line id="key" who="Maud">I pinched the key weeks ago. Then the Admiral went to sleep on it, and there's no shifting him.
        <reply next="bribe">Could he be bribed?</reply>
        <reply next="claws">I'll just pick him up.</reply>
      </line>
      <line id="claws" who="Maud" next="key">The last guard who tried that still eats with his other hand.</line>
      <line id="bribe" who="Maud">With my last herring? Earn it, then. What follows you all day, and hides you from the Warden's men?
        <reply next="wrong">The cat.</reply>
        <reply next="right">A shadow.</reply>
        <reply next="wrong">The smell of herring.</reply>
      </line>
      <line id="wrong" who="Maud" next="bribe">Heaven help the fleet. Think again.</line>
      <line id="right" who="Maud" set="asked">So it is, and don't forget it. The herring's hanging by the fire.</line>
      <line id="court" who="Maud" next="menu">They're blind as moles in the shade. The tower in the court is a sundial: walk where its shadow walks, and don't hurry.</line>
      <line id="beacon" who="Maud" next="menu">Oil first, then flame. I left a cask on the roof. And keep your torch dark until the last moment.</line>
    </object>
  </body>
</room>
