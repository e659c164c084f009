Shader "Legacy Shaders/Transparent/Cutout/VertexLit" {
    Properties {
        _Color ("Main Color", Color) = (1, 1, 1, 1)
        _MainTex ("Base (RGB) Trans (A)", 2D) = "white" {}
        _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5
    }
    SubShader {
        Tags { "Queue" = "AlphaTest" }
        Pass {
            Tags { "LightMode" = "ShadowCaster" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"
            sampler2D _MainTex;
            float4 _MainTex_ST, _Color;
            float _Cutoff;
            float4 vert(appdata_base v, out float2 uv : TEXCOORD0) : SV_POSITION {
                uv = TRANSFORM_TEX(v.texcoord, _MainTex);
                return UnityObjectToClipPos(v.vertex);
            }
            void frag(float2 uv : TEXCOORD0) { clip(tex2D(_MainTex, uv).a * _Color.a - _Cutoff); }
            ENDCG
        }
    }
}
