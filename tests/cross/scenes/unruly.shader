// Sends awkward numbers through the fixed stages: clipping, interpolation, sampling and blending.
Shader "Cross/Unruly" {
  Properties {
    _MainTex ("Texture", 2D) = "white" {}
    _Source ("Source", Float) = 5
    _Target ("Target", Float) = 10
    _Operation ("Operation", Float) = 0
  }
  SubShader {
    Pass {
      Cull Off
      Blend [_Source] [_Target]
      BlendOp [_Operation]
      Offset 1, -2
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile _ DEPTH
      #include "UnityCG.cginc"

      sampler2D _MainTex;
      float _Zero;

      struct v2f {
        float4 pos : SV_POSITION;
        float4 color : COLOR;
        float2 uv : TEXCOORD0;
      };

      // Mostly x, but now and then something far worse.
      float spoil(float x, float2 seed, float rarity) {
        float worse[] = {_Zero / _Zero, 1 / _Zero, -1 / _Zero, x * 1e-40, -_Zero, x * 1e30, x * -300, x * 9};
        float chance = frac(sin(dot(seed, float2(12.9898, 78.233)) + _SinTime.w) * 43758.5) * rarity;
        return chance < 8 ? worse[(int)chance] : x;
      }

      v2f vert(appdata_base v) {
        float2 seed = v.texcoord.xy + unity_ObjectToWorld._m03_m13;
        v2f o;
        o.pos = UnityObjectToClipPos(v.vertex);
        o.pos.x = spoil(o.pos.x, seed, 400);
        o.pos.z = spoil(o.pos.z, seed + 1, 200);
        o.pos.w = spoil(o.pos.w, seed + 2, 200);
        o.color = float4(spoil(v.texcoord.x, seed + 3, 60), v.texcoord.y, 0.8, spoil(0.7, seed + 4, 60));
        o.uv = float2(spoil(v.texcoord.x, seed + 5, 80), v.texcoord.y) * 3 - 1;
        return o;
      }

      float4 frag(v2f i
      #ifdef DEPTH
                  , out float depth : SV_Depth
      #endif
                  ) : SV_Target {
        #ifdef DEPTH
        depth = spoil(i.pos.z, i.pos.xy, 40);
        #endif
        clip(spoil(1, i.pos.yx, 200));
        float4 level = tex2Dlod(_MainTex, float4(i.uv, 0, spoil(1.5, i.pos.xy + 1, 30)));
        return i.color * (tex2D(_MainTex, i.uv) + level) * 0.6 + spoil(0.1, i.pos.xy + 2, 100);
      }
      ENDCG
    }
  }
}
