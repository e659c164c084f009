Shader "Example/Flag" {
  Properties {
    _Height ("Wave height", Float) = 0.1
  }
  SubShader {
    Pass {
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #include "UnityCG.cginc"

      float _Height;

      struct v2f {
        float4 pos : SV_POSITION;
        float2 uv : TEXCOORD0;
        float slope : TEXCOORD1;
      };

      v2f vert(appdata_base v) {
        float phase = 9 * v.texcoord.x - 4 * _Time.y;
        v.vertex.y += _Height * v.texcoord.x * sin(phase);
        v2f o;
        o.pos = UnityObjectToClipPos(v.vertex);
        o.uv = v.texcoord.xy;
        o.slope = _Height * v.texcoord.x * cos(phase);
        return o;
      }

      fixed4 frag(v2f i) : SV_Target {
        float3 cloth = frac(2.5 * i.uv.y) < 0.5 ? float3(0.9, 0.3, 0.2) : float3(1, 0.95, 0.85);
        return fixed4(cloth * (0.80 + 1.5 * i.slope), 1);
      }
      ENDCG
    }
  }
}
