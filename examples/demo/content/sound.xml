<!-- Effects and music. A buzzer plays each tune's first track, and its second in the rests. -->
<definitions>
  <!-- Priority 0 keeps these from breaking into the music on a buzzer. -->
  <sound name="step" wave="noise" tempo="900" decay="55" slide="-200" volume="30" priority="0">G3</sound>
  <sound name="boot" wave="noise" tempo="600" decay="90" slide="-150" volume="70" priority="0" range="300">C3</sound>
  <sound name="crackle" wave="noise" tempo="800" steps="4" decay="14" volume="35" priority="0" range="130">C6 . . G5</sound>
  <sound name="crystal" wave="sine" tempo="120" volume="14" priority="0" range="150">
    <track>B5</track><track volume="60">F#6</track>
  </sound>

  <sound name="jump" wave="pulse" tempo="400" decay="220" slide="90" volume="55">E4</sound>
  <sound name="torch" wave="noise" tempo="240" decay="260" slide="70" volume="60">C4</sound>
  <sound name="use" wave="triangle" tempo="500" steps="2" decay="90">G4 D5</sound>
  <sound name="coin" wave="square" tempo="500" steps="2" decay="240" volume="50">G5 D6 - - -</sound>
  <sound name="prize" wave="square" tempo="420" steps="2" decay="300" volume="55" priority="120">D5 F#5 A5 D6 - - -</sound>
  <sound name="shot" wave="noise" tempo="400" decay="150" slide="-160" volume="70">G5</sound>
  <sound name="spit" tempo="260" decay="230" slide="-70" volume="70" priority="50" range="260">
    <track wave="saw" volume="50">D4</track><track wave="noise">D4</track>
  </sound>
  <sound name="hurt" tempo="260" decay="260" slide="-80" priority="200">
    <track wave="saw" volume="70">A4</track><track wave="noise" volume="70">C4</track>
  </sound>
  <sound name="splash" wave="noise" tempo="130" decay="460" slide="-45" priority="210">E5</sound>
  <sound name="suspicion" wave="triangle" tempo="380" steps="2" slide="12" priority="150">D5 G#5 -</sound>

  <music name="wick" tempo="96" steps="2">
    <track wave="triangle" decay="2600">
      A4 - D5 - E5 -  | F5 - - - E5 D5 | E5 - C5 - G4 -  | A4 - - - - -
      Bb4 - D5 - F5 - | A5 - - - G5 F5 | G5 - D5 - E5 F5 | E5 - - - - .
      A4 - D5 - E5 -  | F5 - - - E5 D5 | G5 - E5 - C5 -  | A5 - - - - -
      Bb5 - A5 - G5 - | F5 - - - D5 -  | E5 - - D5 C#5 - | D5 - - - - .
    </track>
    <track wave="pulse" decay="600" volume="35">
      . A3 D4 F4 D4 A3  | . A3 D4 F4 D4 A3 | . G3 C4 E4 C4 G3  | . A3 D4 F4 D4 A3
      . Bb3 D4 F4 D4 Bb3 | . A3 C4 F4 C4 A3 | . Bb3 D4 G4 D4 Bb3 | . A3 C#4 E4 C#4 A3
      . A3 D4 F4 D4 A3  | . A3 D4 F4 D4 A3 | . G3 C4 E4 C4 G3  | . A3 C4 F4 C4 A3
      . Bb3 D4 G4 D4 Bb3 | . A3 D4 F4 D4 A3 | . A3 C#4 G4 E4 A3 | . A3 D4 F4 D4 A3
    </track>
    <track wave="triangle" decay="3200" volume="90">
      D3 ----- | D3 ----- | C3 ----- | D3 ----- | Bb2 ----- | F2 ----- | G2 ----- | A2 -----
      D3 ----- | D3 ----- | C3 ----- | F2 ----- | G2 -----  | A2 ----- | A2 ----- | D3 -----
    </track>
  </music>

  <music name="prowl" tempo="104" steps="2" volume="80">
    <track wave="pulse" decay="700" volume="55">
      . . . . . . . .        | . . . . . . . .       | . . . . . . . .         | . . . . . . . A4
      D5 . F5 . E5 . C#5 .   | D5 - - . . . A4 Bb4   | D5 . G5 . F5 . D5 .     | E5 - - . . . . A4
      D5 . F5 . A5 . G#5 .   | A5 - - . F5 . D5 .    | Bb4 . D5 . G5 - F5 E5   | C#5 - - . A4 . . .
      F5 - E5 . D5 - A4 .    | Bb4 - A4 . F4 . . .   | G4 . Bb4 . E5 . D5 .    | C#5 . E5 . A4 . . .
    </track>
    <track wave="triangle" decay="420" repeat="4">
      D3 . A2 . D3 . E3 F3 | D3 . A2 . D3 . C3 A2 | G2 . D3 . G2 . A2 Bb2 | A2 . E3 . A2 . B2 C#3
    </track>
    <track wave="sine" decay="5000" volume="35" repeat="4">F4 ------- | A4 ------- | Bb4 ------- | G4 -------</track>
    <track wave="noise" decay="45" volume="25" repeat="16">. . C6 . . . C6 G5</track>
  </music>

  <music name="deep" tempo="66" steps="2" volume="80">
    <track wave="sine" decay="1300" volume="80">
      . . A5 . . E5 . .  | F5 . . . . . D5 . | . . Bb5 . . F5 . . | G5 . . . E5 . . .
      . . A5 . D6 . . .  | C6 . . A5 . . . . | . F5 . . G5 . D5 . | C#5 . . . . . . .
    </track>
    <track wave="triangle" decay="7000" repeat="2">D3 ------- | F3 ------- | Bb2 ------- | A2 -------</track>
    <!-- The first track again, late and faint, as the vault returns it. -->
    <track wave="sine" decay="1300" volume="25">
      . . . A5 . . E5 .  | . F5 . . . . . D5 | . . . Bb5 . . F5 . | . G5 . . . E5 . .
      . . . A5 . D6 . .  | . C6 . . A5 . . . | . . F5 . . G5 . D5 | . C#5 . . . . . .
    </track>
  </music>

  <music name="hearth" tempo="112" steps="2">
    <track wave="triangle" decay="2200">
      A4 - D5 - E5 -  | F#5 - - - E5 D5 | G5 - F#5 - E5 - | F#5 - - - D5 -
      B4 - D5 - G5 -  | A5 - - - F#5 D5 | E5 - G5 - C#5 - | D5 - - - - .
    </track>
    <track wave="pulse" decay="350" volume="30">
      . . F#4 . A4 . | . . F#4 . A4 . | . . G4 . A4 . | . . F#4 . B4 .
      . . G4 . B4 .  | . . F#4 . A4 . | . . G4 . A4 . | . . F#4 . A4 .
    </track>
    <track wave="triangle" decay="1500">D3 ----- | D3 ----- | A2 ----- | B2 ----- | G2 ----- | D3 ----- | A2 ----- | D3 -----</track>
  </music>

  <music name="alarm" tempo="152" steps="4" volume="80">
    <track wave="square" decay="300" volume="50">
      D5 - . D5 Eb5 - D5 . | A5 - G#5 - A5 - . . | D5 - . D5 Eb5 - D5 . | Bb5 - A5 - G5 - Eb5 -
    </track>
    <track wave="saw" decay="140" volume="70" repeat="4">D3 D3 D4 D3 Eb3 D3 D4 D3</track>
    <track wave="sine" decay="130" slide="-160" repeat="8">A3 - . .</track>
    <track wave="noise" decay="70" volume="45" repeat="4">. . C6 . C5 . C6 C6</track>
  </music>

  <music name="fallen" tempo="84" steps="2" loop="false">
    <track wave="triangle" decay="2400">A4 G4 F4 E4 D4 -----</track>
    <track wave="triangle" decay="2400">D3 - A2 - D2 -----</track>
  </music>
</definitions>
