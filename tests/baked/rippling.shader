Shader "Test/Rippling" {
  Properties {
    _Color ("Color", Color) = (1, 0.6, 0.3, 0.8)
    _MainTex ("Texture", 2D) = "white" {}
  }
  SubShader {
    Tags { "Queue" = "Transparent" }
    GrabPass {}
    Pass {
      Blend SrcAlpha OneMinusSrcAlpha
      Stencil { Ref 1 Comp NotEqual Pass Replace }
      CGPROGRAM
      #pragma vertex vert_img
      #pragma fragment frag
      #include "UnityCG.cginc"

      sampler2D _MainTex, _GrabTexture;
      float4 _Color;

      float4 frag(v2f_img i) : SV_Target {
        float ripple = 0;
        for (float left = i.uv.x; left > 0.1; left *= 0.5) ripple += sin(left * 9 + _Time.y) * 0.05;
        clip(i.uv.y - ripple - 0.1);
        float4 behind = tex2D(_GrabTexture, i.pos.xy / _ScreenParams.xy + ripple);
        if (i.uv.y > 0.5) behind += tex2Dlod(_MainTex, float4(i.uv, 0, 0)) + ddx(ripple);
        return behind * _Color;
      }
      ENDCG
    }
  }
}
