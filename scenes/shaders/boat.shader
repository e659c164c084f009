// A flat cut-out that rides the swell. The mesh's u picks between its two colours.
Shader "Gallery/Boat" {
    Properties {
        _Dark ("Dark", Color) = (0.2, 0.1, 0.3, 1)
        _Light ("Light", Color) = (1, 1, 1, 1)
        _Rise ("Rise", Float) = 0.1
        _Roll ("Roll, in degrees", Float) = 8
        _Phase ("Phase, in cycles", Float) = 0
    }
    SubShader {
        Tags { "Queue" = "Transparent" "DisableBatching" = "True" }
        Pass {
            ZWrite Off Cull Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Gallery.cginc"
            #include "UndulaDeform.cginc"

            float3 _Dark, _Light;
            float _Rise, _Roll, _Phase;

            struct v2f { float4 pos : SV_POSITION; float3 color : COLOR; };

            v2f vert(appdata_base v) {
                float3 position = UndulaSwing(v.vertex.xyz, float3(0, 0, 1), _Roll, CYCLES + _Phase + 0.25);
                v2f o;
                o.pos = UnityObjectToClipPos(UndulaBob(position, float3(0, _Rise, 0), CYCLES + _Phase));
                o.color = lerp(_Dark, _Light, v.texcoord.x);
                return o;
            }

            float4 frag(v2f i) : SV_Target { return float4(i.color, 1); }
            ENDCG
        }
    }
}
